#ifndef W3DR_HOST_WWLIB_CHUNKIO_H
#define W3DR_HOST_WWLIB_CHUNKIO_H

#include "bittype.h"
#include "wwfile.h"

#include <vector>

/* Reads nested chunks from an open file. */
class ChunkLoadClass {
public:
    ChunkLoadClass(FileClass *file) : File(file) {}
    bool Open_Chunk();
    bool Close_Chunk();
    uint32 Cur_Chunk_ID() { return Open.back().Id; }
    uint32 Cur_Chunk_Length() { return Open.back().Length; }
    uint32 Read(void *buf, uint32 nbytes);

private:
    struct Chunk {
        uint32 Id, Length, Left;
    };

    FileClass *File;
    std::vector<Chunk> Open;
};

#endif
