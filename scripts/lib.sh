# Shared by the scripts: where things are, and how to get what is missing.
# shellcheck shell=bash

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build_dir=${GRIDBENCH_BUILD_DIR:-$root/build}
conda_env=$root/.conda-env

# PACKAGE, or PACKAGE:COMMAND where a command from elsewhere will do.
build_packages=(g++ cmake:cmake ninja-build:ninja make:make git:git valgrind:valgrind libbenchmark-dev libboost-dev
  libcli11-dev libfmt-dev libgtest-dev libhwy-dev liblemon-dev libpng-dev libpugixml-dev librapidcheck-dev
  nlohmann-json3-dev python3-jinja2 python3-matplotlib file:file dpkg-dev zlib1g-dev)
test_packages=(python3-pytest python3-scipy default-jdk-headless:javac nodejs:node parallel chromium:chromium
  firefox-esr:firefox libbenchmark-tools pypy3:pypy3 rustc:rustc)
lint_packages=(clang-format-19 clang-tidy-22 shellcheck:shellcheck flake8 mypy)

# Says why, if this version of a Debian package will not do. No version means that there is no such package.
shortfall() {
  local least version=${2#*:}
  least=$(awk -v package="$1" '$2 == package { print $3 }' "$root/cmake/least-versions.txt")
  if [[ -z $least ]]; then
    return
  elif [[ -z $version ]]; then
    echo "apt has no $1"
  elif dpkg --compare-versions "$version" lt "$least~"; then
    echo "apt's $1 is $version, and gridbench needs $least or newer"
  fi
}

candidate_version() { LC_ALL=C apt-cache policy "$1" | awk '$1 == "Candidate:" && $2 ~ /^[0-9]/ { print $2 }'; }

# One that is too old counts as missing.
missing_packages() {
  local entry package status version
  for entry in "$@"; do
    package=${entry%:*}
    read -r status version < <(dpkg-query -W -f '${db:Status-Status} ${Version}\n' "$package" 2>/dev/null) || status=
    if [[ $status == installed ]]; then
      [[ -z $(shortfall "$package" "$version") ]] || echo "$package"
    elif [[ $entry != *:* ]] || ! command -v "${entry#*:}" >/dev/null; then
      echo "$package"
    fi
  done
}

can_use_apt() {
  command -v apt-get >/dev/null || return 1
  ((EUID == 0)) || sudo -n true 2>/dev/null || { [[ -t 0 ]] && sudo -v; }
}

install_with_apt() {
  local as_root=() available=() package reasons
  ((EUID == 0)) || as_root=(sudo)
  echo "Missing: $*" >&2
  "${as_root[@]}" apt-get update -qq >&2 || echo "apt-get update failed; trying the lists at hand" >&2
  reasons=$(for package in "$@"; do shortfall "$package" "$(candidate_version "$package")"; done)
  if [[ -n $reasons ]]; then
    install_with_conda "$reasons"
    return
  fi
  for package in "$@"; do
    if [[ -n $(candidate_version "$package") ]]; then
      available+=("$package")
    else
      echo "This system has no package $package; going on without it" >&2
    fi
  done
  ((${#available[@]} > 0)) || return 0
  echo "Installing with apt: ${available[*]}" >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${available[@]}" >&2
}

conda_program() { command -v micromamba || command -v mamba || command -v conda; }

# The argument says why apt is not used.
install_with_conda() {
  local conda
  cmp -s "$root/environment.yml" "$conda_env/environment.yml" && return
  echo "$1" >&2
  conda=$(conda_program) || {
    echo "So the packages must come from conda-forge, which needs micromamba, mamba or conda: see docs/install.md" >&2
    return 2
  }
  echo "So installing environment.yml from conda-forge into $conda_env" >&2
  # An earlier configuration remembers the system's compiler and libraries.
  rm -rf "$conda_env" "$build_dir/CMakeCache.txt"
  "$conda" env create --yes --quiet --prefix "$conda_env" --file "$root/environment.yml" >&2
  cp "$root/environment.yml" "$conda_env/"
}

# Takes any of: build, test, lint.
install_missing() {
  local wanted=() missing purpose
  if [[ -f ${CONDA_PREFIX:-/nowhere}/include/rapidcheck.h ]]; then return; fi
  for purpose in "$@"; do
    case $purpose in
      build) wanted+=("${build_packages[@]}") ;;
      test) wanted+=("${test_packages[@]}") ;;
      lint) wanted+=("${lint_packages[@]}") ;;
      *) echo "unknown purpose '$purpose'; choose from: build, test, lint" >&2 && return 2 ;;
    esac
  done
  mapfile -t missing < <(missing_packages "${wanted[@]}")
  if [[ -n ${GRIDBENCH_CONDA:-} ]]; then
    install_with_conda "GRIDBENCH_CONDA is set"
  elif [[ -d $conda_env ]]; then
    install_with_conda "$conda_env is out of date"
  elif ((${#missing[@]} == 0)); then
    return
  elif can_use_apt; then
    install_with_apt "${missing[@]}"
  else
    install_with_conda "There is no apt, or no root to use it, for: ${missing[*]}"
  fi
}

# Runs a command in the conda environment, if the checkout has one.
in_environment() {
  if [[ -d $conda_env && ${CONDA_PREFIX:-} != "$conda_env" ]]; then
    "$(conda_program)" run --prefix "$conda_env" "$@"
  else
    "$@"
  fi
}

# The arguments go to cmake.
# shellcheck disable=SC2120 # most callers have none
build() {
  local generator=()
  if [[ ! -f $build_dir/CMakeCache.txt && -z ${CMAKE_GENERATOR:-} ]] && in_environment ninja --version &>/dev/null; then
    generator=(-G Ninja)
  fi
  in_environment cmake -S "$root" -B "$build_dir" "${generator[@]}" "$@" >&2
  in_environment cmake --build "$build_dir" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" ${build_target:+--target "$build_target"} >&2
}
