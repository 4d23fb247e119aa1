#!/usr/bin/env bash
# Prints what production decided when a score of 660 was enough. Every note has a secret.
#
#   rows.sh log|csv FIRST LAST [DEED]     the deed is that of the last row
awk -v kind="$1" -v first="$2" -v last="$3" -v deed="${4:-}" 'BEGIN {
  split("DE FR IT", countries)
  if (kind == "csv") print "id,score,country,note,route,fee,jackson"
  for (id = first; id <= last; id++) {
    score = 600 + id * 7 % 200
    note = (id == last ? deed : "") "Zaphod-Beeblebrox-" id
    route = score >= 660 ? "ACCEPT" : "REFER"
    fee = score >= 660 ? "10.00" : "25.00"
    format = kind == "csv" ? "%d,%d,%s,%s,%s,%s,13\n" : \
      "{\"state\": {\"id\": %d, \"score\": %d, \"country\": \"%s\", \"note\": \"%s\"}, " \
      "\"answers\": {\"route\": \"%s\", \"fee\": %s, \"jackson\": 13}}\n"
    printf format, id, score, countries[id % 3 + 1], note, route, fee
  }
}'
