# shellcheck shell=bash
# The Java options that the launcher and the image share. docs/performance.md gives the reason for each.

# Sets the array java_opts for a jar and a command. JAVA_OPTS comes last, so it wins.
set_java_options() {
  local jar=$1 command=$2 own
  read -r -d '' -a own <<<"${JAVA_OPTS:-}" || true

  # Java ignores an archive that does not fit it, but would say so on standard output.
  java_opts=('-Xlog:cds*=off' -XX:MetaspaceSize=128m)
  if [[ -s $jar.jsa ]]; then java_opts+=("-XX:SharedArchiveFile=$jar.jsa"); fi

  # Java refuses to start with two collectors, and a file of options can name one too.
  if ! [[ "${JAVA_OPTS:-} ${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-} ${_JAVA_OPTIONS:-}" =~ Use[A-Za-z0-9]*GC|@|OptionsFile ]]; then
    java_opts+=(-XX:+UseSerialGC -XX:NewRatio=7 -XX:MaxTenuringThreshold=2)
  fi

  if [[ $command == check ]]; then
    java_opts+=(-XX:TieredStopAtLevel=1)
  else
    java_opts+=(-XX:+UnlockDiagnosticVMOptions
      -XX:-C1ProfileBranches -XX:-C1ProfileCalls -XX:-C1ProfileCheckcasts -XX:-C1ProfileInlinedCalls -XX:-C1ProfileVirtualCalls
      -XX:Tier4InvocationThreshold=200000 -XX:Tier4MinInvocationThreshold=20000
      -XX:Tier4CompileThreshold=400000 -XX:Tier4BackEdgeThreshold=400000)
  fi
  java_opts+=(${own[@]+"${own[@]}"})
}

# Records the classes that a start loads, in a file beside the jar. Later starts map that file, and load them faster.
archive_classes() {
  local java=$1 jar=$2
  "$java" -XX:TieredStopAtLevel=1 "-XX:ArchiveClassesAtExit=$jar.jsa.new" -jar "$jar" \
    demo --exit-when-ready --web.listen-address=127.0.0.1:0 </dev/null >/dev/null 2>&1 &&
    mv -f "$jar.jsa.new" "$jar.jsa"
}
