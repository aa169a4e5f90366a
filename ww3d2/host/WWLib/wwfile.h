#ifndef W3DR_HOST_WWLIB_WWFILE_H
#define W3DR_HOST_WWLIB_WWFILE_H

class FileClass {
public:
    enum { READ = 1, WRITE = 2 };

    virtual ~FileClass() {}
    virtual bool Is_Available(int forced = false) = 0;
    virtual int Open(int rights = READ) = 0;
    virtual int Read(void *buffer, int size) = 0;
    virtual int Size() = 0;
    virtual void Close() = 0;
};

#endif
