//! Counts solutions with those that a symmetry maps to each other as one.

use rustc_hash::FxHashMap;

/// `values` has all the solutions end to end, each with `places` values. The symmetries form a
/// group, and the image of a solution need not be one.
pub fn classes(values: &[u16], places: usize, symmetries: &[Vec<usize>]) -> u128 {
    let solutions = values.chunks(places.max(1));
    let numbers: FxHashMap<_, usize> = solutions.clone().zip(0..).collect();
    let mut is_met = vec![false; numbers.len()];
    let mut image = vec![0; places];
    let mut classes = 0;
    for (number, solution) in solutions.enumerate() {
        if is_met[number] {
            continue;
        }
        classes += 1;
        for symmetry in symmetries {
            symmetry.iter().zip(solution).for_each(|(to, value)| image[*to] = *value);
            if let Some(&twin) = numbers.get(&image[..]) {
                is_met[twin] = true;
            }
        }
    }
    classes
}
