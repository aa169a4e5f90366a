/* An understudy is a null device on which another thread rehearses. The pipelines that it is asked
 * to prepare go to a compiler, which shares only the driver's own device with the real one. */
#include "gpu/backend.h"

w3dr_result gpu_create_understudy(struct gpu *real, const struct host *host,
                                  struct gpu **understudy) {
    TRY(gpu_create(host, &(w3dr_renderer_desc){.backend = W3DR_BACKEND_NULL}, understudy));
    (*understudy)->has_depth24 = real->has_depth24; /* which decides a pipeline's formats */
    struct gpu *compiler =
        real->backend->create_compiler ? real->backend->create_compiler(real, host) : NULL;
    if (!compiler)
        return W3DR_OK;
    compiler->backend = real->backend;
    compiler->host = host;
    (*understudy)->compiler = compiler;
    /* It starts with those that exist, so as not to make them again. */
    compiler->pipelines = ALLOCATE(host, struct gpu_pipeline_entry, real->pipeline_capacity);
    if (!compiler->pipelines)
        return W3DR_ERROR_MEMORY;
    compiler->pipeline_capacity = real->pipeline_capacity;
    compiler->pipeline_count = real->pipeline_count;
    for (uint32_t i = 0; i < real->pipeline_capacity; i++)
        compiler->pipelines[i] = real->pipelines[i];
    return W3DR_OK;
}

void gpu_take_pipelines(struct gpu *real, struct gpu *understudy) {
    struct gpu *compiler = understudy ? understudy->compiler : NULL;
    if (!compiler)
        return;
    for (uint32_t i = 0; i < compiler->pipeline_capacity; i++)
        if (compiler->pipelines[i].pipeline)
            gpu_adopt_pipeline(real, &compiler->pipelines[i]);
    if (real->backend->destroy_compiler)
        real->backend->destroy_compiler(compiler);
    memory_free(compiler->host, compiler->pipelines);
    memory_free(compiler->host, compiler);
    understudy->compiler = NULL;
}
