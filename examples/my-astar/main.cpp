#include <gridbench/gridbench.hpp>

#include "my_astar.hpp"

int main(int argc, char** argv) {
  return gridbench::run(argc, argv, {gridbench::map_kernel<MyAStar>("my-astar")});
}
