#!/usr/bin/env bash
# Turns the player's bitcode into one small object file, in place of link-time optimization. That saves 7 KB gzipped:
# the usual passes move addresses out of loops, each into a variable of its own, and merge files into huge functions, and
# gzip finds little that repeats in either.
#
#     lean.sh OUTPUT BITCODE...
set -euo pipefail

combine=instcombine
# From LLVM 18 on, the pass takes it for a fault if one round leaves work for another.
if (($(llvm-config --version | cut -d . -f 1) >= 18)); then combine='instcombine<no-verify-fixpoint>'; fi

tidy="sroa,early-cse<memssa>,simplifycfg,$combine"
simplify="$tidy,memcpyopt,sroa,jump-threading,correlated-propagation,reassociate,tailcallelim"
simplify+=',loop(loop-idiom,loop-deletion),gvn-hoist,gvn<no-pre;no-load-pre>,sccp,bdce,dse,adce'
simplify+=",simplifycfg<switch-to-lookup;forward-switch-cond;hoist-common-insts;sink-common-insts>,$combine"

# Inlining comes before `internalize`, so that a long function is not moved into its one caller in another file.
passes="function($tidy),ipsccp,globalopt,deadargelim,function($tidy),cgscc(inline,function-attrs,function($simplify))"
passes+=",internalize,globaldce,ipsccp,globalopt,deadargelim,cgscc(function-attrs,argpromotion,function($simplify))"
passes+=",rpo-function-attrs,function(slp-vectorizer,$combine),constmerge,mergefunc,globaldce"

llvm-link "${@:2}" |
    opt -passes="$passes" -inline-threshold=0 -inlinehint-threshold=0 -inline-call-penalty=0 |
    llc -O2 -disable-lsr -disable-machine-licm -disable-machine-cse -disable-tail-duplicate -disable-early-taildup \
        -pre-RA-sched=source -filetype=obj -o "$1"
