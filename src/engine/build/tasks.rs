//! Runs the tasks of one search on all threads, with the result that running them in order on one
//! thread and one budget would give.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

/// The most steps that a task takes between looks at the others. A small budget gets more looks.
const REPORT_EVERY: u64 = 1 << 18;

struct Shared<'a> {
    budget: u64,
    spent: Vec<AtomicU64>,
    /// The first task known to have ended the search, by finding something or running out.
    last: AtomicUsize,
    progress: &'a (dyn Fn(f64) + Sync),
}

impl Shared<'_> {
    fn interval(&self) -> u64 {
        REPORT_EVERY.min(self.budget / 8 + 1)
    }
}

/// One task's view of the budget.
pub struct Meter<'a> {
    shared: &'a Shared<'a>,
    task: usize,
    spent: u64,
    next_report: u64,
    is_open: bool,
}

impl Meter<'_> {
    /// Takes `steps` from the budget, and says whether to go on.
    pub fn spend(&mut self, steps: usize) -> bool {
        self.spent += steps as u64;
        if self.spent >= self.next_report {
            self.report();
        }
        self.is_open
    }

    /// Earlier tasks' counts only grow, so a task stops only if it would also have stopped alone.
    fn report(&mut self) {
        let Shared { budget, spent, last, progress } = self.shared;
        spent[self.task].store(self.spent, Relaxed);
        let so_far: u64 = spent[..=self.task].iter().map(|steps| steps.load(Relaxed)).sum();
        if so_far > *budget {
            last.fetch_min(self.task, Relaxed);
        }
        self.is_open = so_far <= *budget && self.task <= last.load(Relaxed);
        self.next_report = self.spent + self.shared.interval();
        progress(self.task as f64 / spent.len() as f64);
    }
}

/// The results of the first tasks: as many as fit in `budget`, up to one that `is_final`. Also
/// returns the steps that those took.
pub fn run_in_order<T: Send>(
    tasks: usize,
    budget: u64,
    progress: &(dyn Fn(f64) + Sync),
    is_final: impl Fn(&T) -> bool + Sync,
    run: impl Fn(usize, &mut Meter) -> T + Sync,
) -> (Vec<T>, u64) {
    let spent = (0..tasks).map(|_| AtomicU64::new(0)).collect();
    let shared = Shared { budget, spent, last: AtomicUsize::new(usize::MAX), progress };
    let (next, results) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
    let work = || {
        let is_needed = |task: &usize| *task < tasks && *task <= shared.last.load(Relaxed);
        while let Some(task) = Some(next.fetch_add(1, Relaxed)).filter(is_needed) {
            let mut meter = Meter {
                shared: &shared,
                task,
                spent: 0,
                next_report: shared.interval(),
                is_open: true,
            };
            let result = run(task, &mut meter);
            meter.report();
            if is_final(&result) {
                shared.last.fetch_min(task, Relaxed);
            }
            results.lock().unwrap_or_else(PoisonError::into_inner).push((
                task,
                meter.spent,
                result,
            ));
        }
    };
    rayon::scope(|scope| (0..rayon::current_num_threads()).for_each(|_| scope.spawn(|_| work())));
    let mut results = results.into_inner().unwrap_or_else(PoisonError::into_inner);
    results.sort_by_key(|(task, ..)| *task);
    let (mut kept, mut total) = (Vec::new(), 0);
    for (_, steps, result) in results {
        if total + steps > budget || kept.last().is_some_and(&is_final) {
            break;
        }
        total += steps;
        kept.push(result);
    }
    (kept, total)
}
