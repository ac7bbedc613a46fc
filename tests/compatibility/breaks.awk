# Prints the ways in which today's facts break the released ones: awk -f breaks.awk RELEASED TODAY
#
# A fact is a symbol, or a path into the schema and its value. Most facts offer something, so they may come but not go.
# Limits and demands forbid something, so they may widen or go, but may not narrow or appear on what was released.

function read_fact(line) {
    sub(/\/type\/\* /, "/type ", line)    # one type may become a list of them,
    sub(/\/const /, "/enum/* ", line)     # and so may one choice
    fact = path = line
    sub(/ .*/, "", path)
    value = substr(line, length(path) + 2)
    owner = "/" path
    sub(/\/[^\/]*(\/\*)?$/, "", owner)
}

# 1 if the fact is an upper limit, -1 if it is a lower one, and otherwise 0.
function direction() {
    if (value !~ /^-?[0-9]/) return 0
    return (path ~ /\/max(imum|Items|Length)?$/) - (path ~ /\/min(imum|Items|Length)?$/)
}

function is_demand() {
    return path ~ /(^|\/)required(\/\*)?$/ || fact ~ /\/whole true$/
}

{ read_fact($0) }

NR == FNR {
    released[fact]
    released_owners[owner]
    if (!direction() && !is_demand()) lost[fact]
    if (direction() && (!(path in widest) || (value - widest[path]) * direction() > 0)) widest[path] = value
    next
}

{ delete lost[fact] }

# A star stands for any item of a list, so a limit or demand under one may belong to a new item.
!(owner in released_owners) || (owner ~ /\*$/ && !(path in widest)) { next }
direction() && !(path in widest) { print "a new limit: " fact; next }
direction() && (value - widest[path]) * direction() < 0 { print "narrower than " widest[path] ": " fact }
is_demand() && value != "[]" && !(fact in released) { print "a new demand: " fact }

END { for (fact in lost) print "lost: " fact }
