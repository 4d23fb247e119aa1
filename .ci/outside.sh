# What the scripts that try solvi from the outside have in common. Sourced, not run.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
version=$(sed -n 's|^  <version>\(.*\)</version>|\1|p' "$root/pom.xml")

# Set SOLVI_WORK to keep the files, and to run a script's steps one at a time.
if [[ -n ${SOLVI_WORK:-} ]]; then
  work=$(mkdir -p "$SOLVI_WORK" && cd "$SOLVI_WORK" && pwd)
else
  work=$(mktemp -d)
  trap '(($?)) && echo "The files are in $work" || rm -rf "$work"' EXIT
fi
log=$work/build.log

# The command that starts Maven. MVN may add options, such as another local repository.
read -ra maven <<<"${MVN:-mvn}"

fail() {
  tail -n 40 "$log" >&2
  echo "FAILED: $*" >&2
  exit 1
}

passes() { "${maven[@]}" -B "$@" >"$log" 2>&1 || fail "mvn $* must pass"; }
fails() { ! "${maven[@]}" -B "$@" >"$log" 2>&1 || fail "mvn $* must fail"; }
says() { grep -qF -- "$1" "$log" || fail "the build must say: $1"; }

# Enters a fresh copy of the user's project, which has the given version of the plugin.
new_project() {
  cd "$work"
  rm -rf fees
  cp -r "$root/.ci/outside" fees
  cd fees
  sed -i "s/@version@/$1/" pom.xml
  mkdir -p src/test/resources
}

# Changes the answer for a score of 680 to 699, which is one row in ten.
tighten() { sed -i 's/>= 680/>= 700/' src/main/java/com/acme/Fees.java; }

# Gives the method so many regions, rounded down to twenties: 20 bands of the score by bands of the id.
bands() {
  cat >src/main/java/com/acme/Fees.java <<JAVA
package com.acme;

public class Fees {
  public static int quote(int id, int score) {
    return 1000 * band(score) + series(id);
  }

  static int band(int score) {
$(for step in {19..1}; do echo "    if (score >= $((step * 40))) return $step;"; done)
    return 0;
  }

  static int series(int id) {
$(for ((step = $1 / 20 - 1; step > 0; step--)); do echo "    if (id > ${step}000) return $step;"; done)
    return 0;
  }
}
JAVA
}

# Prints so many rows as a csv, a log, cases, a sheet of cases or a corpus. Scores go round from 600 to 799.
rows() {
  awk -v kind="$1" -v count="$2" 'BEGIN {
    list = kind == "cases" ? "cases" : kind == "corpus" ? "rows" : ""
    if (kind == "csv") print "id,score,note"
    if (kind == "sheet") print "id,score,state.note,expected.route"
    if (kind == "cases") print "{\"cases\": ["
    if (kind == "corpus") print "{\"perturbations\": [{\"field\": \"note\", \"case\": \"upper\"}], \"rows\": ["
    for (id = 1; id <= count; id++) {
      score = 600 + (id + 79) % 200
      state = sprintf("\"state\": {\"id\": %d, \"score\": %d, \"note\": \"first order\"}", id, score)
      answers = score >= 680 ? "{\"route\": \"ACCEPT\", \"fee\": 10.00}" : "{\"route\": \"REFER\", \"fee\": 25.00}"
      comma = id < count ? "," : ""
      if (kind == "csv") print id "," score ",first order"
      if (kind == "sheet") print id "," score ",first order," (score >= 680 ? "ACCEPT" : "REFER")
      if (kind == "log") print "{" state ", \"answers\": " answers "}"
      if (kind == "cases") print "{\"name\": \"order " id "\", " state ", \"expected\": " answers "}" comma
      if (kind == "corpus") print "{" state "}" comma
    }
    if (list) print "]}"
  }'
}
