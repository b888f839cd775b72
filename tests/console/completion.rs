//! What Tab offers.

use crate::session::Session;

#[test]
fn completion_knows_what_each_position_takes() {
    let session = Session::with_files(&[("practice.cfg", "")]);
    for (line, words) in [
        ("gra", "gravity"),
        ("spa", "spawn"),
        ("cra", ""),
        ("echo x; set R.F", "r.fog r.fog.density"),
        ("get r.fog.", "r.fog.density r.fog.r r.fog.g r.fog.b r.fog.a"),
        ("player.p", "player.pos"),
        ("freeze bots[", "bots[0] bots[1] bots[2]"),
        ("bots[*].h", "bots[*].hp"),
        ("get scores[", "scores[\"blue team\"] scores[\"red\"]"),
        ("get scores.r", "scores.red"),
        ("set difficulty ", "easy normal very_hard"),
        ("difficulty v", "very_hard"),
        ("draw bounds|p", "paths"),
        ("bots[0].mood = an", "angry"),
        ("print 1 + gr", "gravity"),
        ("watch bots[sc", "score scores"),
        ("score += player.go", "player.gold"),
        ("teleport (1,2) e", "easy"),
        ("exec pra", "practice.cfg"),
        ("help unf", "unfreeze"),
        ("bind x \"toggle vs", "vsync"),
        ("password ", ""),
        ("// gra", ""),
        ("after 1 after 1 gra", "gravity"),
        (&format!("{}gra", "after 1 ".repeat(8_000)), ""),
    ] {
        let found: Vec<_> = session
            .console
            .complete(&session.game, line, line.len())
            .iter()
            .map(ToString::to_string)
            .collect();
        assert_eq!(found.join(" "), words, "{line}");
    }
}

#[test]
fn a_candidate_carries_span_value_and_help() {
    let session = Session::new();
    let candidate = &session.console.complete(&session.game, "set gra 5", 7)[0];
    assert_eq!((candidate.span.clone(), candidate.value.as_deref()), (4..7, Some("9.81")));
    assert!(candidate.help.starts_with("Downward pull"));
}

#[test]
fn a_view_describes_a_place_for_an_inspector() {
    let session = Session::new();
    let view = session.console.view(&session.game, "Player.HP").unwrap();
    assert_eq!(
        (&*view.path, &*view.value, view.help, view.range.unwrap().to_string()),
        ("player.hp", "100", "Health.", "-999..=999".into())
    );
    assert_eq!(session.console.children(&session.game, "bots", 2).unwrap(), ["bots[0]", "bots[1]"]);
}

#[test]
fn a_view_turns_a_text_boxs_text_into_words_for_set() {
    let mut session = Session::new();
    for (path, text) in [
        ("maps", "a \"b c\""),
        ("maps", "[]"),
        ("motd", "\"none\""),
        ("motd", "none"),
        ("name", "a; \"b\""),
    ] {
        let words = session.console.view(&session.game, path).unwrap().literal(text).unwrap();
        session.says(&format!("set {path} {words}; get {path}"), text);
    }
    assert!(session.console.view(&session.game, "maps").unwrap().literal("a (b").is_err());
}

#[test]
fn completion_accepts_any_short_path_with_quotes_and_multibyte_characters() {
    const CHARACTERS: [char; 6] = ['"', 'é', '.', '[', ']', '-'];
    let session = Session::new();
    for number in 0..CHARACTERS.len().pow(4) {
        let get_character =
            |digit| CHARACTERS[number / CHARACTERS.len().pow(digit) % CHARACTERS.len()];
        let path: String = (0..4).map(get_character).collect();
        for line in [format!("{path} "), format!("get {path}.")] {
            let candidates = session.console.complete(&session.game, &line, line.len());
            assert!(candidates.is_empty(), "{line}: {candidates:?}");
        }
    }
}
