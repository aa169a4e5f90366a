/* Compiles one entry point of a preprocessed HLSL file to DXBC, with Microsoft's compiler. That is
 * a DLL which every Windows has, so a build on Windows needs no SDK tool. */
#define COBJMACROS
#include <d3dcompiler.h>
#include <stdio.h>

typedef HRESULT(WINAPI *file_compiler)(const WCHAR *, const D3D_SHADER_MACRO *, ID3DInclude *,
                                       const char *, const char *, UINT, UINT, ID3DBlob **,
                                       ID3DBlob **);
typedef HRESULT(WINAPI *blob_writer)(ID3DBlob *, const WCHAR *, BOOL);

int wmain(int argc, wchar_t **argv);

int wmain(int argc, wchar_t **argv) {
    if (argc != 6) {
        fputs("usage: w3dr-compile-hlsl DLL SOURCE PROFILE ENTRY OUTPUT\n", stderr);
        return 2;
    }
    HMODULE library = LoadLibraryW(argv[1]);
    file_compiler compile =
        (file_compiler)(void (*)(void))GetProcAddress(library, "D3DCompileFromFile");
    blob_writer save = (blob_writer)(void (*)(void))GetProcAddress(library, "D3DWriteBlobToFile");
    if (!compile || !save) {
        fprintf(stderr, "%ls is not a shader compiler\n", argv[1]);
        return 1;
    }
    char profile[32];
    char entry[64];
    snprintf(profile, sizeof profile, "%ls", argv[3]);
    snprintf(entry, sizeof entry, "%ls", argv[4]);
    ID3DBlob *code = NULL;
    ID3DBlob *messages = NULL;
    HRESULT result =
        compile(argv[2], NULL, NULL, entry, profile,
                D3DCOMPILE_ENABLE_STRICTNESS | D3DCOMPILE_OPTIMIZATION_LEVEL3, 0, &code, &messages);
    if (messages)
        fputs(ID3D10Blob_GetBufferPointer(messages), stderr);
    if (SUCCEEDED(result))
        result = save(code, argv[5], TRUE);
    if (FAILED(result))
        fprintf(stderr, "%ls: %s failed with 0x%08lX\n", argv[2], entry, (unsigned long)result);
    return FAILED(result);
}
