#include "cli/commands.hpp"
#include "kernel_table.hpp"
#include "show/route_picture.hpp"
#include "workloads/maps/maps.hpp"

namespace gridbench {

int run_command(const Invocation& invocation, const ShowFlags& flags) {
  const std::optional<Query> query = flags.ends.query(flags.problem, flags.options.input);
  Outputs outputs({{flags.options.input.path}, {flags.png}});
  std::string picture;
  if (flags.problem == kMapKind) {
    if (!query || flags.options.case_number)
      throw Error("to show a map, give --from X,Y and --to X,Y, and no --case");
    const RoutePicture route(
        flags.options.input, *query,
        find_kernel(invocation.kernels, flags.kernel.empty() ? kBaselineKernel : flags.kernel));
    picture = flags.png.empty() ? route.text() : route.png();
  } else {
    const ProblemSpec& problem = find_problem(flags.problem);
    if (!flags.kernel.empty()) throw Error("--kernel is for maps, and {} is none", flags.problem);
    picture = flags.png.empty() ? show_as_text(problem, flags.options) : show_as_png(problem, flags.options);
  }
  if (flags.png.empty())
    outputs.say(picture);
  else
    outputs.write(flags.png, picture);
  return outputs.finish(kExitOk);
}

}  // namespace gridbench
