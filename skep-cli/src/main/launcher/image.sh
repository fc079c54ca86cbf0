# Gathers what Maven has built into an image, for a checkout's launcher and for the tarball alike.
# shellcheck shell=bash

# usage: add_modules SOURCES IMAGE STORE MODULE...
# A module's list starts with that of `cli`, which must come first: the ahead-of-time cache is made for that class path.
# Each further list that it has, as target/LIST-classpath, becomes MODULE.LIST.
add_modules() {
  local sources=$1 image=$2 store=$3 name target list first
  mkdir -p "$image"/{lib,modules} "$store"
  for name in "${@:4}"; do
    target=$sources/skep-$name/target
    for list in "$target"/*-classpath; do
      [[ -e $list ]] || continue
      first=${list##*/}
      add_list "$name.${first%-classpath}" '' "$(<"$list")"
    done
    [[ $name == cli ]] && first='' || first=$(<"$image/modules/cli")
    add_list "$name" "$first" "$target/skep-$name.jar:$(<"$target/classpath")"
  done
}

# Writes the list $1: the names $2, then those of the jars $3. Libraries never change, so images share one copy of each.
add_list() {
  local names=$2 jars jar file
  IFS=: read -ra jars <<<"$3"
  for jar in "${jars[@]}"; do
    file=${jar##*/}
    [[ :$names: == *":$file:"* ]] && continue
    names+=${names:+:}$file
    if [[ -e $image/lib/$file ]]; then
      continue
    elif [[ $file == skep-* ]]; then
      copy_whole "$jar" "$image/lib/$file"
    else
      [[ -e $store/$file ]] || copy_whole "$jar" "$store/$file"
      ln "$store/$file" "$image/lib/"
    fi
  done
  echo "$names" >"$image/modules/.new"
  mv "$image/modules/.new" "$image/modules/$1"
}

# An interrupted copy must not pass for a finished one.
copy_whole() {
  cp "$1" "$2.new"
  mv "$2.new" "$2"
}
