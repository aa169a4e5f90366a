/* Names from the Direct3D 8 side that the game's headers mention. Nothing stands behind them. */
#ifndef W3DR_CLASSES_DIRECT3D8_H
#define W3DR_CLASSES_DIRECT3D8_H

#include "basics.h"

struct VertexFormatXYZDUV1;
struct VertexFormatXYZDUV2 {};
struct VertexFormatXYZNDUV1;

class VertexBufferClass : public RefCountClass {
protected:
    VertexBufferClass();
};

class DX8VertexBufferClass : public VertexBufferClass {};

class IndexBufferClass : public RefCountClass {
protected:
    IndexBufferClass();
};

class DX8IndexBufferClass : public IndexBufferClass {};

/* Never called: w3dr's resources outlive a lost device. */
class DX8_CleanupHook {
public:
    virtual ~DX8_CleanupHook() {}
    virtual void ReleaseResources() = 0;
    virtual void ReAcquireResources() = 0;
};

#endif
