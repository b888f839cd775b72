//! Spelling suggestions by edit distance.

use super::sort::sort_by;

/// Up to three of the `candidates` with the smallest edit distance to `word`, ignoring case.
pub fn find_nearest<S: AsRef<str>>(
    word: &str,
    candidates: impl IntoIterator<Item = S>,
) -> Vec<String> {
    let word = word.to_ascii_lowercase();
    let mut max_distance = (word.len() / 3).clamp(1, 3);
    let mut nearest = Vec::new();
    for candidate in candidates {
        let candidate = candidate.as_ref();
        if candidate.len().abs_diff(word.len()) > max_distance {
            continue;
        }
        let distance = strsim::osa_distance(&word, &candidate.to_ascii_lowercase());
        if distance < max_distance {
            max_distance = distance;
            nearest.clear();
        }
        if distance == max_distance {
            nearest.push(candidate.to_owned());
        }
    }
    sort_by(&mut nearest, Ord::cmp);
    nearest.dedup();
    nearest.truncate(3);
    nearest
}
