#!/usr/bin/env bash
# Builds the add-on folder. Run it once on each platform that a game ships on: each run adds its
# library and leaves the others.
set -euo pipefail

usage="usage: package.sh [--debug] [PROJECT]
Writes PROJECT/addons/traceur. PROJECT is a Godot project's folder, or target/godot by default.
  --debug   a slow build that has the test classes, from what cargo test has compiled"

die() {
    echo "error: $*" >&2
    exit 1
}

profile=release
project=
for argument in "$@"; do
    case $argument in
    --debug) profile=debug ;;
    -h | --help) echo "$usage" && exit ;;
    -*) die "unknown option $argument"$'\n'"$usage" ;;
    *)
        [[ -z $project ]] || die "more than one project was given"
        [[ -f $argument/project.godot ]] || die "$argument has no project.godot"
        project=$(cd "$argument" && pwd)
        ;;
    esac
done

cd "$(dirname "$0")/../.."
target=${CARGO_TARGET_DIR:-target}
host=$(rustc --print host-tuple)
case $host in
*-linux-*) system=linux library=libtraceur_godot.so ;;
*-windows-*) system=windows library=traceur_godot.dll ;;
*-apple-darwin) system=macos library=libtraceur_godot.dylib ;;
*) die "the add-on has no entry for $host" ;;
esac
case $host in
x86_64-*) processor=x86_64 ;;
aarch64-*) processor=arm64 ;;
*) die "the add-on has no entry for $host" ;;
esac

if [[ $profile == release ]]; then
    cargo build --locked --release -p traceur-godot
else
    # Naming a test gives the dependencies the features that they have under cargo test.
    cargo build --locked --workspace --lib --test hosting
fi

folder=${project:-$target/godot}/addons/traceur
bin=$folder/bin/$system-$processor
mkdir -p "$bin"
name=$library
# An export puts the libraries of both processors in one folder.
[[ $system != macos ]] || name=${library%.dylib}.$processor.dylib
# A new file, since writing over one that an open editor has loaded would crash it.
cp "$target/$profile/$library" "$bin/$name.new"
mv "$bin/$name.new" "$bin/$name"
cp crates/traceur-godot/traceur.gdextension LICENSE-APACHE LICENSE-MIT "$folder"
list=$project/.godot/extension_list.cfg entry=res://addons/traceur/traceur.gdextension
if [[ -n $project ]] && ! grep -qsxF "$entry" "$list"; then
    # `godot --import` aborts as it quits if it has only just found an extension (Godot's issue 111048).
    mkdir -p "$project/.godot"
    echo "$entry" >>"$list"
fi
echo "Wrote $folder"
