//! The manual's transcripts are what the console says.

use crate::session::Session;

#[test]
fn every_transcript_in_the_manual_is_true() {
    let pages = [
        include_str!("../../docs/language.md"),
        include_str!("../../docs/state.md"),
        include_str!("../../docs/editor.md"),
    ];
    let blocks = pages.iter().flat_map(|page| page.split("```console\n").skip(1));
    let transcripts: Vec<_> = blocks.filter_map(|block| block.split("```").next()).collect();
    assert_eq!(transcripts.len(), 5);
    for transcript in transcripts {
        let lines: Vec<_> = transcript.lines().filter_map(|line| line.strip_prefix("> ")).collect();
        assert_eq!(Session::new().transcript(&lines), transcript);
    }
}
