# From the table of WW3D2's interface to C++ that compiles only if the layer and its stand-ins
# declare each row. The checks of a class stand in a subclass, which sees what the game's own see.

function check(text) { print "#line " NR " \"table\"\n" scope_open " " text " " scope_close }

# Splits `list` at the commas that are not in brackets. Leaves the parameters with no defaults in
# `bare`, and arguments for those that have none in `required`.
function read_parameters(list,    i, c, depth, one) {
    bare = required = one = ""
    for (i = 1; list != "" && i <= length(list) + 1; i++) {
        c = i > length(list) ? "," : substr(list, i, 1)
        depth += (c ~ /[(<]/) - (c ~ /[)>]/)
        if (c != "," || depth > 0) {
            one = one c
            continue
        }
        if (!sub(/ = .*/, "", one))
            required = required (required ? ", " : "") "Any<void(" one ")>()"
        bare = bare (bare ? ", " : "") one
        one = ""
    }
}

BEGIN {
    print "#define DEFINE_W3DANIMMODE_NAMES\n#include <type_traits>"
    print "template <class> struct Only; template <class T> struct Only<void(T)> { using Type = T; };"
    print "template <class F> typename Only<F>::Type Any();"
    print "using T = int; using KeyType = int; using ValueType = float; using TCHAR = char;"
    print "using ObjectType = class RenderObjClass;"
}

# Nothing derives from these here, as the table's notes allow.
NR == 1 || $3 ~ /^(Hashable|Persist|PostLoadable)Class$/ { next }

kind_of[$3] == "" { kind_of[$3] = $6 }
kind_of[$3] == "template" {
    $3 = $3 ($3 ~ /^Hash/ ? "<KeyType, ValueType>" : $3 ~ /^RefMulti/ ? "<ObjectType>" : "<T>")
}

{
    class = $3; kind = $6; modifiers = $7; name = $8; type = $9
    is_namespace = class == "Debug_Statistics"
    owner = class ? class "::" : ""
    self = "Row" NR
    scope_open = class && !is_namespace ? "struct " self " : " class " {" : "namespace " self " {"
    scope_close = "};"
    member = class && !is_namespace && $5 == "protected" ? self "::" : owner
    constant = modifiers ~ /const/ ? " const" : ""
    if (type !~ /[*&]/)
        sub(/^const /, "", type)
    read_parameters($10)
    print "#include \"" $2 "\""
}

kind == "class" || kind == "struct" || kind == "template" {
    base = $4
    gsub(/(W3DMPO|PersistClass|HashableClass)(, )?/, "", base)
    sub(/,.*/, "", base)
    print "static_assert(sizeof(" (class ? class : name) "));"
    if (base)
        print "static_assert(std::is_convertible_v<" class " *, " base " *>);"
}

kind == "enum" {
    count = split($11, values, " ")
    for (i = 1; i <= count; i++) {
        sub(/=/, " == ", values[i])
        print "static_assert(" owner values[i] ");"
    }
    if (name ~ /^[A-Za-z_]/)
        print "static_assert(std::is_enum_v<" owner name ">);"
}

kind == "macro" { print "#ifndef " name "\n#error " name "\n#endif" }
kind == "typedef" { print "static_assert(std::is_same_v<" name ", " type ">);" }

kind == "field" || kind == "variable" {
    check("static_assert(std::is_same_v<decltype(" (member == self "::" ? "" : owner) name "), " type ">);")
}

kind == "constructor" { check("static void Make(" bare "); using Made = decltype(new " class "(" required "));") }

# The table gives an implicit assignment no parameter, and a conversion no const.
name == "operator=" && !bare { read_parameters("const " class " &") }
name ~ /^operator / { constant = " const" }

kind == "method" || kind == "function" {
    is_free = kind == "function" || is_namespace || modifiers ~ /static/
    pointer = type " (" (is_free ? "" : member) "*)(" bare ")" constant
    call = is_free ? owner name : "Any<void(" (member == owner ? class : self) " &)>()." name
    check("static void Check() { static_cast<" pointer ">(&" member name "); " call "(" required "); }")
    if (modifiers ~ /virtual|pure/)
        print "struct Override" NR " : " class " { " $9 " " name "(" bare ")" constant " override; };"
}
