//! The transcripts about tuning are what the console says.

use crate::fixture::{DECLARATIONS, Fixture};

#[test]
fn every_transcript_is_true() {
    let pages = [include_str!("../../README.md"), include_str!("../../docs/tuning.md")];
    let blocks = pages.iter().flat_map(|page| page.split("```console\n").skip(1));
    let transcripts: Vec<_> = blocks.filter_map(|block| block.split("```").next()).collect();
    assert_eq!(transcripts.len(), 3);
    for transcript in transcripts {
        let (mut fixture, mut actual) = (Fixture::new(), String::new());
        for line in transcript.lines().filter_map(|line| line.strip_prefix("> ")) {
            actual += &format!("> {line}\n");
            actual.extend(fixture.run(line).lines().map(|line| format!("{line}\n")));
        }
        assert_eq!(actual.replace(DECLARATIONS, "src/settings.rs"), transcript);
    }
}
