#include "stroke_font.h"

namespace w3dr {

/* From '!' on. A point is two digits, x and y; a space lifts the pen. Capitals reach from y = 0 to
 * the baseline at 7, small letters from 2, and tails down to 9. */
static const char *const Strokes[] = {
    /* ! */ "0005 0707",
    "0002 2022",
    "2017 4037 0252 0555",
    "413010010213334446371706 2028",
    /* % */ "0020220200 1750 4565674745",
    "57121120313205061737 3754",
    "0002",
    "2002050628",
    /* ) */ "0022252608",
    /* * */ "2024 0143 0341",
    "2226 0444",
    "171809",
    "0434",
    "0707",
    "0730",
    /* 0 */ "103041463717060110",
    "012027 0747",
    "01103041420747",
    "01103041423323 334446371706",
    "37300545",
    /* 5 */ "400003334446371706",
    "3010010617374644330403",
    "004017",
    "103041423313020110 130406173746443313",
    "173746413010010314 143443",
    /* : */ "0202 0707",
    "1212 171809",
    "420446",
    "0343 0545",
    "024406",
    "01103041422425 2727",
    "45422224 2444 44556561501001071858",
    /* A */ "073067 1555",
    "0700304142330333 334446370707",
    "514010010617475656",
    "00304152554637070000",
    "40000747 0333",
    "400007 0333",
    /* G */ "5140100106174756543434",
    "0007 5057 0353",
    "0007",
    "303627170606",
    "0007 5004 2357",
    "000747",
    "0700376067",
    /* N */ "07005750",
    "104051564717060110",
    "07003041433404",
    "104051564717060110 3558",
    "07003041433404 2447",
    /* S */ "413010010213334446371706",
    "0040 2027",
    "000617475650",
    "003760",
    "0027406780",
    "0057 5007",
    "003460 3437",
    "00500757",
    /* [ */ "20000828",
    "0037",
    "00202808",
    "022042",
    "0858",
    "0011",
    /* a */ "12324347 441405061737 3746",
    "0007 031232434637170606",
    "433212030617374646",
    "4047 433212030617374646",
    "054543321203061747",
    "30201117 0232",
    /* g */ "4248391909 433212030617374646",
    "0007 0312324347",
    "0207 0000",
    "121809 1010",
    "0007 4205 1447",
    "0007",
    /* m */ "0207 0312223337 3342526367",
    "0207 0312324347",
    "123243463717060312",
    "0209 031232434637170606",
    "4249 433212030617374646",
    "0207 042232",
    /* s */ "4332120314344546371706",
    "10162737 0232",
    "0206173746 4247",
    "022742",
    "0217325762",
    "0247 4207",
    "0227 421909",
    "02420747",
    /* { */ "20111304151728",
    "0008",
    "00111324151708",
    "04133544"};
static const char MissingStrokes[] = "0040470700";

struct Stroke {
    Vector3 From, To;
};

static float Distance(const Stroke &stroke, const Vector3 &point) {
    const Vector3 way = stroke.To - stroke.From, to_point = point - stroke.From;
    return Length(to_point - way * Saturate(Dot(to_point, way) / Dot(way, way)));
}

void Draw_Stroke_Glyph(const char *, int pixels_per_em, bool bold, WCHAR character,
                       W3DRPort::Glyph &glyph) {
    const float em = static_cast<float>(pixels_per_em),
                pen = (std::max)(em / (bold ? 8 : 13), 1.0F);
    const char *code = character <= ' '   ? ""
                       : character <= '~' ? Strokes[character - '!']
                                          : MissingStrokes;
    /* Points lie on pixels' centres, which keeps stems sharp. */
    auto point = [&](const char *digits) {
        return Vector3(
            std::round(static_cast<float>(digits[0] - '0') * em * 0.1F + pen / 2) + 0.5F,
            std::round((static_cast<float>(digits[1] - '0') * 0.095F + 0.17F) * em) + 0.5F, 0);
    };
    std::vector<Stroke> strokes;
    float right = 0;
    for (; code[0]; code += code[2] == ' ' ? 3 : 2) {
        right = (std::max)(right, point(code).X);
        if (code[2] > ' ')
            strokes.push_back({point(code), point(code + 2)});
    }
    glyph.Height = static_cast<int>(std::ceil(em * 1.15F));
    glyph.Width = glyph.Advance =
        static_cast<int>(std::ceil(strokes.empty() ? em * 0.3F : right + pen / 2 + em * 0.05F));
    for (int y = 0; y < glyph.Height; y++)
        for (int x = 0; x < glyph.Width; x++) {
            float nearest = em;
            for (const Stroke &stroke : strokes)
                nearest =
                    (std::min)(nearest, Distance(stroke, Vector3(static_cast<float>(x) + 0.5F,
                                                                 static_cast<float>(y) + 0.5F, 0)));
            glyph.Coverage.push_back(To_Byte(pen / 2 + 0.5F - nearest));
        }
}

} // namespace w3dr
