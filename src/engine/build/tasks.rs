//! Runs the tasks of one search on all threads, with the result that running them in order on one
//! thread and one budget would give.
//!
//! 1. Each thread claims the next task and runs it, until no more are needed.
//! 2. A running task reports its steps now and then, and stops once it and the earlier tasks have
//!    used up the budget, or an earlier one has ended the search.
//! 3. The results are put in order, and those that one thread would not have reached are dropped.

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

/// The most steps that a task takes between reports.
const MAX_REPORT_INTERVAL: u64 = 1 << 18;
/// However small the budget is, a task that spends it all reports about this often.
const MIN_REPORTS: u64 = 8;

/// The first tasks of a search: as many as fit in the budget, up to one whose result is final.
pub struct Completed<T> {
    /// In the order of the tasks.
    pub results: Vec<T>,
    /// The steps that those tasks took.
    pub steps: u64,
}

/// Calls `run` with the numbers below `tasks`, until a result `is_final` or `budget` is spent.
/// `progress` hears what share of the tasks has been reached.
pub fn run_in_order<T: Send>(
    tasks: usize,
    budget: u64,
    progress: &(dyn Fn(f64) + Sync),
    is_final: impl Fn(&T) -> bool + Sync,
    run: impl Fn(usize, &mut Meter) -> T + Sync,
) -> Completed<T> {
    let schedule = Schedule::new(tasks, budget, progress);
    let runs = Mutex::new(Vec::new());
    rayon::scope(|scope| {
        for _ in 0..rayon::current_num_threads() {
            scope.spawn(|_| {
                let own_runs = schedule.work(&is_final, &run);
                runs.lock().expect("no task runs under the lock").extend(own_runs);
            });
        }
    });
    let runs = runs.into_inner().expect("no task runs under the lock");
    keep_first(runs, budget, is_final)
}

/// What came of one task.
struct Run<T> {
    task: usize,
    steps: u64,
    result: T,
}

/// Keeps the runs that a single thread would have finished.
fn keep_first<T>(
    mut runs: Vec<Run<T>>,
    budget: u64,
    is_final: impl Fn(&T) -> bool,
) -> Completed<T> {
    runs.sort_by_key(|run| run.task);
    let mut completed = Completed { results: Vec::new(), steps: 0 };
    for run in runs {
        if completed.steps + run.steps > budget {
            break;
        }
        let ends_search = is_final(&run.result);
        completed.steps += run.steps;
        completed.results.push(run.result);
        if ends_search {
            break;
        }
    }
    completed
}

/// What the threads share.
struct Schedule<'a> {
    budget: u64,
    /// For each task, the steps that it last reported.
    spent: Vec<AtomicU64>,
    /// The first task that no thread has claimed.
    next_task: AtomicUsize,
    /// The first task known to have ended the search, by finding something or running out.
    last_task: AtomicUsize,
    progress: &'a (dyn Fn(f64) + Sync),
}

impl<'a> Schedule<'a> {
    fn new(tasks: usize, budget: u64, progress: &'a (dyn Fn(f64) + Sync)) -> Self {
        Self {
            budget,
            spent: (0..tasks).map(|_| AtomicU64::new(0)).collect(),
            next_task: AtomicUsize::new(0),
            last_task: AtomicUsize::new(usize::MAX),
            progress,
        }
    }

    /// Runs tasks on this thread for as long as any are needed.
    fn work<T>(
        &self,
        is_final: impl Fn(&T) -> bool,
        run: impl Fn(usize, &mut Meter) -> T,
    ) -> Vec<Run<T>> {
        let mut runs = Vec::new();
        loop {
            let task = self.next_task.fetch_add(1, Relaxed);
            if !self.is_needed(task) {
                return runs;
            }
            let mut meter = Meter::new(self, task);
            let result = run(task, &mut meter);
            meter.report();
            if is_final(&result) {
                self.end_at(task);
            }
            runs.push(Run { task, steps: meter.spent, result });
        }
    }

    /// Whether there is such a task, and no earlier one is known to have ended the search.
    fn is_needed(&self, task: usize) -> bool {
        task < self.spent.len() && task <= self.last_task.load(Relaxed)
    }

    /// Says that no task after this one is needed.
    fn end_at(&self, task: usize) {
        self.last_task.fetch_min(task, Relaxed);
    }

    /// The steps that `task` and the earlier ones have reported.
    fn spent_through(&self, task: usize) -> u64 {
        self.spent[..=task].iter().map(|steps| steps.load(Relaxed)).sum()
    }

    fn report_interval(&self) -> u64 {
        MAX_REPORT_INTERVAL.min(self.budget / MIN_REPORTS + 1)
    }
}

/// One task's view of the budget.
pub struct Meter<'a> {
    schedule: &'a Schedule<'a>,
    task: usize,
    spent: u64,
    next_report: u64,
    may_go_on: bool,
}

impl<'a> Meter<'a> {
    fn new(schedule: &'a Schedule<'a>, task: usize) -> Self {
        Self { schedule, task, spent: 0, next_report: schedule.report_interval(), may_go_on: true }
    }

    /// Takes `steps` from the budget, and says whether to go on.
    #[inline]
    pub fn spend(&mut self, steps: usize) -> bool {
        self.spent += steps as u64;
        if self.spent >= self.next_report {
            self.report();
        }
        self.may_go_on
    }

    /// Tells the other tasks what this one has spent, and learns whether it may go on.
    ///
    /// Earlier tasks' counts only grow, so a task stops only if it would also have stopped alone.
    #[cold]
    fn report(&mut self) {
        let schedule = self.schedule;
        schedule.spent[self.task].store(self.spent, Relaxed);
        let is_within_budget = schedule.spent_through(self.task) <= schedule.budget;
        if !is_within_budget {
            schedule.end_at(self.task);
        }
        self.may_go_on = is_within_budget && schedule.is_needed(self.task);
        self.next_report = self.spent + schedule.report_interval();
        (schedule.progress)(self.task as f64 / schedule.spent.len() as f64);
    }
}
