/* The film of WW3D::Toggle_Movie_Capture. */
#ifndef W3DR_WW3D2_MOVIE_H
#define W3DR_WW3D2_MOVIE_H

namespace w3dr {

/* Adds the frame that has just ended, if a film is being made. */
void Capture_Movie_Frame();

} // namespace w3dr

#endif
