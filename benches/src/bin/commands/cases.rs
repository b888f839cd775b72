//! One use of each built-in command. `@` stands for the path of the game's state.

/// The line that is timed, and the lines that run before and after it.
pub struct Case {
    pub setup: &'static str,
    pub line: &'static str,
    pub cleanup: &'static str,
}

const fn create_case(setup: &'static str, line: &'static str, cleanup: &'static str) -> Case {
    Case { setup, line, cleanup }
}

const fn from_line(line: &'static str) -> Case {
    create_case("", line, "")
}

const WILDCARD_WRITE: &str = "@players[*].armor += 1";
const WILDCARD_FREEZE: &str = "freeze @players[*].health";

pub const CASES: &[Case] = &[
    from_line("help"),
    from_line("get @players[3]"),
    from_line("get @players[*].health"),
    from_line("print max(@players[*].health)"),
    from_line("list"),
    from_line("commands"),
    from_line("types"),
    from_line("find shadow"),
    from_line("where @players[*].health < 0"),
    from_line("where damage"),
    from_line("why speed"),
    from_line("diff"),
    from_line("schema"),
    from_line("env"),
    from_line("set @players[*].armor 5"),
    from_line("seta speed 2"),
    from_line("mod @players[*].weapon.range *= 1.001"),
    from_line("toggle @players[*].armor"),
    from_line("incrementvar @players[*].armor 0 100 1"),
    from_line("reset *"),
    create_case("", "destroy @players[0]", "undo"),
    create_case("", "watch @players[0].health", "unwatch"),
    create_case("", "flatwatch @players[0]", "unwatch"),
    create_case("flatwatch @players[0]", "unwatch", ""),
    create_case("", WILDCARD_FREEZE, "unfreeze all"),
    create_case("", "rpin @players[*].armor @players[*].health", "unfreeze all"),
    create_case(WILDCARD_FREEZE, "unfreeze @players[*].health", ""),
    create_case(WILDCARD_FREEZE, "frozen", "unfreeze all"),
    create_case(WILDCARD_WRITE, "undo", ""),
    create_case("@players[*].armor += 1; undo", "redo", ""),
    create_case("", "begin", "commit"),
    create_case("begin; @players[*].armor += 1", "commit", ""),
    create_case("begin; @players[*].armor += 1", "rollback", ""),
    from_line("snapshot before"),
    create_case(WILDCARD_WRITE, "diff before", ""),
    create_case(WILDCARD_WRITE, "restore before", ""),
    from_line("exec practice"),
    from_line("writeconfig backup"),
    create_case(WILDCARD_WRITE, "save @players players", ""),
    create_case(WILDCARD_WRITE, "load @players players", ""),
    create_case("", "concatload @players players", "undo"),
    from_line("export tuned"),
    from_line("dump report"),
    create_case("", "record replay", "record"),
    from_line("replay remote \"speed 2\""),
    from_line("preset quality 1 \"speed 5\""),
    create_case("", "scope map \"speed 6\"", "unscope map"),
    create_case("scope map \"speed 6\"", "unscope map", ""),
    create_case("", "trial 15s \"speed 7\"", "unscope trial"),
    create_case("trial 15s \"speed 7\"", "confirm", ""),
    from_line("echo hello"),
    from_line("alias fast \"speed 9\""),
    create_case("alias fast \"speed 9\"", "unalias fast", ""),
    from_line("vstr script"),
    create_case("", "wait; speed 3", "cancel"),
    create_case("", "after 60s \"speed 3\"", "cancel"),
    create_case("", "every 60s \"speed 3\"", "cancel"),
    create_case("", "when speed > 100 \"speed 3\"", "cancel"),
    create_case("after 60s \"speed 3\"", "jobs", "cancel"),
    create_case("after 60s \"speed 3\"", "cancel", ""),
    from_line("call echo speed*2"),
    create_case("", "hook speed", "unhook speed"),
    create_case("hook speed", "unhook speed", ""),
    from_line("bind f \"speed 9\""),
    create_case("bind f \"speed 9\"", "unbind f", ""),
    create_case("bind f \"speed 9\"", "unbindall", ""),
    create_case("bind f \"speed 9\"", "bindlist", ""),
    from_line("setmouse target"),
    create_case("", "followmouse target", "unfreeze all"),
    from_line("clear"),
    from_line("history"),
];
