//! The command line and key names.

use convar_config::{Config, canonical_key, normalize_key};
use convar_core::ErrorKind;

fn statements(args: &[&str]) -> Vec<String> {
    Config::default().args(args.iter().copied()).arguments()
}

#[test]
fn words_of_the_game_are_passed_over() {
    let args =
        ["map", "+set", "a", "1", "-v", "x", "+exec", "b", "--set", "c=2=3", "y", "--set=d="];
    assert_eq!(statements(&args), ["set a 1", "exec b", "set c \"2=3\"", "set d \"\""]);
}

#[test]
fn a_signed_number_does_not_end_a_statement() {
    let args = ["+pos", "-1", "+.5", "-1e3", "-2d", "+3dfx", "-0x10"];
    assert_eq!(statements(&args), ["pos -1 +.5 -1e3", "3dfx -0x10"]);
}

#[test]
fn each_word_stays_one_word() {
    let args = ["+name", "a; quit", "\"", "", "-", "|", "=", "// x"];
    assert_eq!(statements(&args), [r#"name "a; quit" $'"' "" "-" "|" "=" "// x""#]);
}

#[test]
fn an_app_name_gives_the_environment_prefix() {
    assert_eq!(Config::for_app("my-game 2").env_prefix(), Some("MY_GAME_2_"));
}

#[test]
fn a_key_has_one_spelling() {
    let pairs = "UPARROW up PgDn pagedown SEMICOLON ; equals = + + Ctrl++ ctrl++ A a É é 0x41 a \
        0x20 space 0xE9 0xe9 cmd+Shift+ALT+control+F12 ctrl+alt+shift+super+f12 KP_PGUP kp_pageup \
        MOUSE1 mouse1 PAD0_A pad0_a ctrl ctrl alt+plus alt++ backslash \\";
    for pair in pairs.split(' ').collect::<Vec<_>>().chunks(2) {
        assert_eq!(canonical_key(pair[0]).as_deref(), Ok(pair[1]));
        assert_eq!(canonical_key(pair[1]).as_deref(), Ok(pair[1]));
    }
}

#[test]
fn an_unknown_key_is_refused_with_a_suggestion() {
    assert!(canonical_key("escpae").unwrap_err().hint().unwrap().contains("escape"));
    for name in ["", "f25", "ctrl+", "a+b", "++"] {
        assert!(canonical_key(name).is_err(), "{name}");
    }
}

#[test]
fn the_key_names_of_other_engines_are_mapped() {
    let pairs = "scancode4 a scancode26 w SCANCODE39 0 scancode44 space scancode49 \\ scancode57 capslock \
        scancode69 f12 scancode82 up scancode88 kp_enter scancode99 kp_period scancode115 f24 \
        scancode225 shift scancode224+scancode22 ctrl+s QUOTE \" X360_A pad0_a \
        X360_LEFT_THUMB pad0_leftstick_click MIDINOTE60 midinote60 # #";
    for [name, expected] in pairs.split(' ').collect::<Vec<_>>().as_chunks().0 {
        assert_eq!(canonical_key(name).as_deref(), Ok(*expected));
    }
    for key in (0..512).filter_map(|code| canonical_key(&format!("scancode{code}")).ok()) {
        assert_eq!(canonical_key(&key), Ok(key));
    }
}

#[test]
fn an_unknown_key_of_a_file_is_kept() {
    let rows =
        [("Scancode300", "scancode300"), ("Shift+Control+Foo", "ctrl+shift+foo"), ("A+B", "a+b")];
    for (name, expected) in rows {
        assert_eq!(normalize_key(name).as_deref(), Ok(expected));
        assert_eq!(canonical_key(expected).unwrap_err().kind(), ErrorKind::UnknownName);
    }
    assert_eq!(normalize_key("PgUp").as_deref(), Ok("pageup"));
    for name in ["", "a b", "a\nb", &"x".repeat(257)] {
        assert_eq!(normalize_key(name).unwrap_err().kind(), ErrorKind::UnknownName);
    }
}
