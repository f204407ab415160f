#pragma once

#include "canvas.hpp"

namespace gridbench {

// noise.cpp
void draw_uniform(Canvas& canvas);
void draw_smooth(Canvas& canvas);
void draw_plateaus(Canvas& canvas);

// slopes.cpp
void draw_flat(Canvas& canvas);
void draw_ramp(Canvas& canvas);
void draw_gradient(Canvas& canvas);

// corridors.cpp
void draw_snake(Canvas& canvas);
void draw_snake_diagonal(Canvas& canvas);
void draw_spiral(Canvas& canvas);
void draw_maze(Canvas& canvas);

// extremes.cpp
void draw_comb(Canvas& canvas);
void draw_decrease_key(Canvas& canvas);
void draw_largest(Canvas& canvas);
void draw_flood(Canvas& canvas);

}  // namespace gridbench
