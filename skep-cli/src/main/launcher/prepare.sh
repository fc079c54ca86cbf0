# What the launcher does on first need: builds a checkout's modules, and fills the cache that makes a start fast.
# It is read by the launcher, whose variables and functions it uses.
# shellcheck shell=bash disable=SC2154

# shellcheck source=skep-cli/src/main/launcher/image.sh
source "$support/image.sh"

# Makes $module ready, and sets $build and $image. An install that has nowhere to write runs with no $build, more slowly.
prepare() {
  local known=$root/modules/$module
  $checkout && known=$root/skep-${module%.*}/pom.xml
  [[ -e $known ]] || fail "there is no module '$module'."
  if choose_cache; then
    exclusively fill_cache
    # If a source has changed meanwhile, this start still runs what was built.
    is_current "$cache" || true
  elif $checkout; then
    fail "cannot build: neither $own_cache nor $user_cache can be written. Point XDG_CACHE_HOME at a folder that can."
  else
    build='' image=$root
  fi
}

# Sets $cache, and $sources to where Maven is to build: a checkout that cannot be written is copied.
choose_cache() {
  for cache in "$own_cache" "$user_cache"; do
    if mkdir -p "$cache" 2>/dev/null && [[ -w $cache ]]; then
      [[ $cache == "$own_cache" ]] && sources=$root || sources=$cache/sources
      return
    fi
  done
  return 1
}

# Runs a command while no other launcher builds. The lock is a link that names its holder, so a dead holder is seen.
exclusively() (
  local holder refusals=0
  until ln -s $$ "$cache/lock" 2>/dev/null; do
    if holder=$(readlink "$cache/lock"); then
      kill -0 "$holder" 2>/dev/null || [[ -d /proc/$holder ]] || rm -f "$cache/lock"
    elif ((++refusals == 5)); then
      fail "cannot make the link $cache/lock: is the disk full, or of a kind that has no links?"
    fi
    sleep 0.2
  done
  trap 'rm -f "$cache/lock"' EXIT
  "$@"
)

quietly() {
  "$@" </dev/null >"$cache/log" 2>&1 || {
    tail -n 30 "$cache/log" >&2
    fail "the build failed; $cache/log has the whole output."
  }
}

package() {
  command -v mvn >/dev/null || fail "Maven is needed to build Skep: install it (https://maven.apache.org)."
  # A build is too short to repay the optimising compiler.
  JAVA_HOME=$java_home MAVEN_OPTS="-XX:TieredStopAtLevel=1 ${MAVEN_OPTS:-}" \
    quietly mvn -B -q -f "$sources/pom.xml" -Dmaven.test.skip -Dmaven.source.skip \
    --also-make --projects "$1" package
}

fill_cache() {
  is_current "$cache" || new_build
  if [[ ! -e $image/modules/$module ]]; then
    echo "skep: building the ${module%.*} module, on its first use..." >&2
    package "skep-${module%.*}"
    add_modules "$sources" "$image" "$cache/jars" "${module%.*}"
    [[ -e $image/modules/$module ]] || fail "there is no module '$module'."
  fi
}

# Each build has a folder of its own, so that a later one never changes the files under a running script.
new_build() {
  local name
  # A server may still be running from the last build, however old.
  [[ ! -r $cache/current ]] || touch -c "$cache/$(<"$cache/current")"
  find "$cache" -maxdepth 1 -name 'build.*' -mtime +0 -exec rm -rf {} +
  build=$(mktemp -d "$cache/build.XXXXXX")
  name=${build##*/}
  chmod a+rx "$build"
  echo "$java_home:$root" >"$build/stamp"
  if $checkout; then
    echo "skep: building, which takes a minute or two the first time..." >&2
    image=$build
    [[ $sources == "$root" ]] || copy_sources
    package skep-cli
    add_modules "$sources" "$image" "$cache/jars" cli udf
  else
    echo "skep: preparing a cache for fast starts, once..." >&2
    image=$root
    cp "$image/libexec/build-id" "$build/"
  fi
  train
  echo "$name" >"$cache/current.new"
  mv "$cache/current.new" "$cache/current"
}

copy_sources() {
  rm -rf "$sources"
  mkdir "$sources"
  (cd "$root" && tar cf - --exclude target pom.xml skep-*) | tar xf - -C "$sources"
  chmod -R u+w "$sources"
}

# The ahead-of-time cache holds the classes that the training script loads, already parsed and linked.
train() (
  unset HADOOP_CONF_DIR
  module=cli
  read_classpath
  quietly "$java_home/bin/java" -cp "$classpath" dev.skep.cli.launcher.NativeLibraries "$build"
  java=("$java_home/bin/java" "${jvm_options[@]}" "-Dorg.sqlite.lib.path=$build" -cp "$classpath"
    "-XX:AOTConfiguration=$build/training/record")
  # In two steps: -XX:AOTCacheOutput would pass the class path on in a variable that is split at spaces.
  mkdir "$build/training"
  cd "$build/training"
  quietly "${java[@]}" -XX:AOTMode=record dev.skep.cli.launcher.Training "$support/training.hql"
  quietly "${java[@]}" -XX:AOTMode=create "-XX:AOTCache=$build/skep.aot"
  chmod a+r "$build/skep.aot"
  rm -rf "$build/training"
)

run_benchmark() {
  $checkout || fail "the benchmark runs from a checkout of Skep's sources."
  choose_cache || true
  [[ ${sources:-} == "$root" ]] || fail "the benchmark builds in $root, which cannot be written."
  # A user's own warehouse is no place for a benchmark's tables.
  unset SKEP_WAREHOUSE SKEP_CATALOG
  exclusively package skep-benchmark
  exec "$java_home/bin/java" "-Dskep.root=$root" \
    -cp "$root/skep-benchmark/target/skep-benchmark.jar:$(<"$root/skep-benchmark/target/classpath")" \
    dev.skep.benchmark.Main "$@"
}
