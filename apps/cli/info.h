/* w3dr info gathers facts as JSON, and prints either that or a text form of the same. */
#ifndef CLI_INFO_H
#define CLI_INFO_H

#include "base/vector.h"
#include "common/workspace.h"

#include <jansson.h>

/* Each adds to `facts`. */
w3dr_result describe_model(struct workspace *workspace, const char *name, json_t *facts);
w3dr_result describe_scene(struct workspace *workspace, const char *input, json_t *facts);
/* An Object block, in the states that these flags choose. `conditions` may be NULL. */
w3dr_result describe_unit(struct workspace *workspace, const char *name, const char *conditions,
                          json_t *facts);
/* The Object block that a name stands for, once the assets are mounted; or NULL. A model wins. */
const char *object_named_by(struct workspace *workspace, const char *input, bool has_conditions);
/* The ground of a map at each --at. */
w3dr_result describe_ground(struct workspace *workspace, const char *input, json_t *facts);

/* A w3dr_fact_visitor, which adds to `facts`. */
struct fact_sink {
    json_t *facts, *list, *row;
};
void add_fact(void *sink, const w3dr_fact *fact);

/* Text from a file may hold anything. */
json_t *json_of_name(const char *name);
json_t *json_of_number(float number);
json_t *json_of_vec3(vec3 v);
json_t *json_of_box(w3dr_box bounds);

void add_count(json_t *facts, const char *key, uint64_t count);
void add_name(json_t *facts, const char *key, const char *name);
/* These give the new, empty container, which its parent owns. */
json_t *add_list(json_t *facts, const char *key);
json_t *add_row(json_t *list);

/* A line for each value, and then a table for each list of objects. */
void print_facts(json_t *facts);

#endif
