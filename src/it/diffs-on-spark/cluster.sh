#!/usr/bin/env bash
# A standalone master and its workers on loopback, with all their files in FOLDER.
#
#   cluster.sh FOLDER install LOG REPOSITORY   makes a SPARK_HOME of the jars that solvi:prefetch has listed
#   cluster.sh FOLDER master                   starts it, and prints its URL
#   cluster.sh FOLDER worker NAME              starts one with one core
#   cluster.sh FOLDER submit ARGUMENT...       what spark-submit does
#   cluster.sh FOLDER kill PID                 kills the worker that a process runs under, with all its processes
#   cluster.sh FOLDER stop
set -euo pipefail
mkdir -p "$1"
home=$(cd "$1" && pwd)
java=${JAVA_HOME:+$JAVA_HOME/bin/}java
short_run=(-XX:TieredStopAtLevel=1 -XX:+UseSerialGC)

# The workers know nothing of the build's environment.
spark() {
  env -i PATH="$PATH" ${JAVA_HOME:+"JAVA_HOME=$JAVA_HOME"} SPARK_HOME="$home" SPARK_SCALA_VERSION=2.13 \
    SPARK_LOCAL_IP=127.0.0.1 SPARK_LOCAL_DIRS="$home/local" ${PGPASSFILE:+"PGPASSFILE=$PGPASSFILE"} "$@"
}

# Each daemon leads a process group, which its executors and their forks are in.
daemon() {
  PGPASSFILE='' spark setsid bash -c 'echo $$ >"$0.pid"; exec "$@"' "$home/$1" \
    "$java" "${short_run[@]}" -Xmx256m -cp "$home/jars/*" "org.apache.spark.deploy.$2" \
    --host 127.0.0.1 --port 0 --webui-port 0 "${@:3}" >"$home/$1.log" 2>&1 </dev/null &
}

await() {
  for _ in {1..1200}; do
    ! grep -qs "$2" "$home/$1.log" || return 0
    sleep 0.1
  done
  cat "$home/$1.log" >&2
  exit 1
}

url() { grep -o -m 1 'spark://127.0.0.1:[0-9]*' "$home/master.log"; }

case $2 in
install)
  mkdir -p "$home/jars" "$home/local"
  touch "$home/RELEASE"
  sed -n '/ dev.solvi:solvi-spark:/,$s/^\[INFO\]   //p' "$3" | sed 1d | while IFS=: read -r group artifact version; do
    ln -sf "$4/${group//.//}/$artifact/$version"/*.jar "$home/jars"
  done
  ;;
master)
  daemon master master.Master
  await master 'I have been elected leader'
  url
  ;;
worker) daemon "$3" worker.Worker --cores 1 --memory 1g --work-dir "$home/work/$3" "$(url)" ;;
submit)
  # Spark's launcher prints the command, with the options that its JVM needs.
  mapfile -d '' command < <(spark "$java" -cp "$home/jars/*" org.apache.spark.launcher.Main \
    org.apache.spark.deploy.SparkSubmit --driver-java-options "${short_run[*]}" "${@:3}" | sed 1d)
  spark "${command[@]}"
  ;;
kill)
  group=$(ps -o pgid= -p "$3" | tr -d ' ')
  rm "$(grep -lx "$group" "$home"/*.pid)"
  kill -KILL -- "-$group"
  ;;
stop)
  for file in "$home"/*.pid; do
    [[ ! -f $file ]] || { kill -KILL -- "-$(cat "$file")" 2>/dev/null || true; rm "$file"; }
  done
  ;;
esac
