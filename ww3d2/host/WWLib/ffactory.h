#ifndef W3DR_HOST_WWLIB_FFACTORY_H
#define W3DR_HOST_WWLIB_FFACTORY_H

#include "wwfile.h"

class FileFactoryClass {
public:
    virtual ~FileFactoryClass() {}
    virtual FileClass *Get_File(const char *filename) = 0;
    virtual void Return_File(FileClass *file) = 0;
};

extern FileFactoryClass *_TheFileFactory;

#endif
