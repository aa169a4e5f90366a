/* The font that text has until a port brings its own. It is lines, so it suits any size. */
#ifndef W3DR_WW3D2_STROKE_FONT_H
#define W3DR_WW3D2_STROKE_FONT_H

#include "convert.h"

namespace w3dr {

void Draw_Stroke_Glyph(const char *font, int pixels_per_em, bool bold, WCHAR character,
                       W3DRPort::Glyph &glyph);

} // namespace w3dr

#endif
