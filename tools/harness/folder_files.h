/* A file factory over some folders, which finds a name in any letter case, as the game's does. */
#ifndef W3DR_TOOLS_HARNESS_FOLDER_FILES_H
#define W3DR_TOOLS_HARNESS_FOLDER_FILES_H

#include "ffactory.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>
#include <string>

class FolderFiles : public FileFactoryClass {
public:
    /* Earlier folders win. A file is known by its bare name, and by its path within the folder. */
    void Add_Folder(const std::filesystem::path &folder) {
        std::error_code absent;
        for (const auto &entry : std::filesystem::recursive_directory_iterator(folder, absent))
            for (const auto &name :
                 {entry.path().filename(), entry.path().lexically_relative(folder)})
                if (entry.is_regular_file())
                    Paths.emplace(Key(name.generic_string()), entry.path());
    }
    FileClass *Get_File(const char *filename) override {
        const auto found = Paths.find(Key(filename));
        return new File(found == Paths.end() ? std::filesystem::path() : found->second);
    }
    void Return_File(FileClass *file) override {
        delete file;
    }

private:
    class File : public FileClass {
    public:
        explicit File(std::filesystem::path path) : Path(std::move(path)) {
        }
        bool Is_Available(int) override {
            return !Path.empty();
        }
        int Open(int) override {
            Stream.open(Path, std::ios::binary);
            return Stream.is_open();
        }
        int Read(void *buffer, int size) override {
            return static_cast<int>(Stream.read(static_cast<char *>(buffer), size).gcount());
        }
        int Size() override {
            return static_cast<int>(std::filesystem::file_size(Path));
        }
        void Close() override {
            Stream.close();
        }

    private:
        std::filesystem::path Path;
        std::ifstream Stream;
    };

    static std::string Key(std::string name) {
        std::transform(name.begin(), name.end(), name.begin(), [](unsigned char c) {
            return static_cast<char>(c == '\\' ? '/' : tolower(c));
        });
        return name;
    }

    std::map<std::string, std::filesystem::path> Paths;
};

#endif
