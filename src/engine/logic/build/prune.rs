//! Drops the terms that nothing uses, which expanding leaves behind, so that no page carries them.

use crate::engine::logic::build::Objective;
use crate::engine::logic::{Model, Term, TermId};

/// Gives new numbers to the items of one of a model's lists, as they are first asked for.
struct Renumbering(Vec<Option<usize>>);

impl Renumbering {
    fn number<T>(&mut self, old: usize, kept: &mut Vec<T>, item: impl FnOnce() -> T) -> usize {
        *self.0[old].get_or_insert_with(|| {
            kept.push(item());
            kept.len() - 1
        })
    }
}

impl Model {
    /// The same constraints and objective, with only what those use.
    pub fn pruned(&self) -> Self {
        let mut pruned = Self {
            sizes: self.sizes.clone(),
            givens: self.givens.clone(),
            networks: self.networks.clone(),
            ..Self::default()
        };
        let mut tables = Renumbering(vec![None; self.tables.len()]);
        let mut lists = Renumbering(vec![None; self.lists.len()]);
        let mut new_ids = vec![0; self.terms.len()];
        for (old_id, is_used) in self.used_terms().into_iter().enumerate() {
            if !is_used {
                continue;
            }
            let mut term = self.terms[old_id].clone();
            let Links { terms, table, lists: own_lists } = term.links();
            for part in terms {
                *part = new_ids[*part];
            }
            if let Some(table) = table {
                *table = tables.number(*table, &mut pruned.tables, || self.tables[*table].clone());
            }
            for list in own_lists {
                let renumbered = || self.lists[*list].iter().map(|part| new_ids[*part]).collect();
                *list = lists.number(*list, &mut pruned.lists, renumbered);
            }
            new_ids[old_id] = pruned.terms.len();
            pruned.terms.push(term);
        }
        pruned.constraints = self.constraints.iter().map(|test| new_ids[*test]).collect();
        pruned.objective = self
            .objective
            .map(|objective| Objective { term: new_ids[objective.term], ..objective });
        pruned
    }

    fn used_terms(&self) -> Vec<bool> {
        let mut is_used = vec![false; self.terms.len()];
        let mut is_list_used = vec![false; self.lists.len()];
        for root in
            self.constraints.iter().copied().chain(self.objective.map(|objective| objective.term))
        {
            is_used[root] = true;
        }
        // A term uses only those before it.
        for id in (0..self.terms.len()).rev() {
            if !is_used[id] {
                continue;
            }
            let mut term = self.terms[id].clone();
            let Links { terms, lists, .. } = term.links();
            terms.into_iter().for_each(|part| is_used[*part] = true);
            for list in lists {
                if !std::mem::replace(&mut is_list_used[*list], true) {
                    self.lists[*list].iter().for_each(|part| is_used[*part] = true);
                }
            }
        }
        is_used
    }
}

/// The indexes that a term holds.
#[derive(Default)]
struct Links<'a> {
    terms: Vec<&'a mut TermId>,
    table: Option<&'a mut usize>,
    lists: Vec<&'a mut usize>,
}

impl Term {
    fn links(&mut self) -> Links<'_> {
        let mut links = Links::default();
        match self {
            Self::Constant(_) => {}
            Self::Of { table, .. } => links.table = Some(table),
            Self::Mapped { term, table, .. } => {
                links = Links { terms: vec![term], table: Some(table), ..links }
            }
            Self::Sum { parts, .. } => links.terms.extend(parts.iter_mut().map(|(_, part)| part)),
            Self::Product(one, other) | Self::Gcd(one, other) => links.terms = vec![one, other],
            Self::Quotient(part, _)
            | Self::Remainder(part, _)
            | Self::Abs(part)
            | Self::Not(part)
            | Self::Within { term: part, .. } => links.terms = vec![part],
            Self::Least(parts)
            | Self::Greatest(parts)
            | Self::All(parts)
            | Self::Any(parts)
            | Self::Distinct(parts)
            | Self::Runs { tests: parts, .. } => links.terms.extend(parts),
            Self::If { test, then, otherwise } => links.terms = vec![test, then, otherwise],
            Self::Patch { joined, weights, .. } => links.lists = vec![joined, weights],
            Self::Connected { chosen: list, .. } | Self::Lines { drawn: list, .. } => {
                links.lists = vec![list]
            }
        }
        links
    }
}
