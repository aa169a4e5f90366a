/* w3dr info gathers facts as JSON, and prints either that or a text form of the same. */
#ifndef CLI_INFO_H
#define CLI_INFO_H

#include "base/vector.h"
#include "common/names.h"

#include <jansson.h>

/* Each adds to `facts`. */
w3dr_result describe_model(struct workspace *workspace, const char *name, json_t *facts);
w3dr_result describe_scene(struct workspace *workspace, const char *input, json_t *facts);
/* An Object block, in the states that --condition chooses. */
w3dr_result describe_unit(struct workspace *workspace, const char *name, json_t *facts);
/* An FXList or a ParticleSystem: what it says, and what it costs when it is played. */
w3dr_result describe_effect(struct workspace *workspace, const char *input, struct named named,
                            json_t *facts);
/* The objects and effects that a folder or an archive itself defines. */
w3dr_result describe_mod(struct workspace *workspace, const char *input, json_t *facts);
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
