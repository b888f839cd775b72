//! A *job* is a script that runs in a later frame: the rest of one that waits, or that of `after`,
//! `every` or `when`.

use std::fmt;
use std::sync::Arc;
use std::time::{Duration, Instant};

use convar_core::internal::limits;
use convar_core::{Error, ErrorKind, Result};

use super::script::{Continuation, Script};
use crate::expr::expression::Expression;
use crate::support::budget::HAS_OPERATING_SYSTEM;
use crate::support::context::{Context, Owner};
use crate::support::redaction::mask;

const MAX_JOBS: usize = 1_024;

/// A number of frames or a duration. As a deadline, it counts from the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interval {
    /// A number of calls to [`Console::tick`](crate::Console::tick).
    Frames(u64),
    /// A time by the console's clock.
    Time(Duration),
}

impl Interval {
    pub(crate) fn is_zero(self) -> bool {
        matches!(self, Self::Frames(0) | Self::Time(Duration::ZERO))
    }
}

impl From<Duration> for Interval {
    fn from(time: Duration) -> Self {
        Self::Time(time)
    }
}

/// A time is rounded up to whole seconds, for a countdown.
impl fmt::Display for Interval {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Frames(1) => f.write_str("1 frame"),
            Self::Frames(count) => write!(f, "{count} frames"),
            Self::Time(time) => write!(f, "{} s", time.as_nanos().div_ceil(1_000_000_000)),
        }
    }
}

pub enum Trigger {
    Deadline {
        deadline: Interval,
        period: Option<Interval>,
    },
    /// Each time that the condition becomes true.
    Condition {
        condition: Box<Expression<'static>>,
        was_true: bool,
    },
}

pub enum Task {
    Start(Arc<Script>, Context),
    /// The continuations of a script that waits, innermost first.
    Resume(Vec<Continuation>),
    /// Those of one that yielded. Its statements so far still count toward the limit.
    ResumeYielded {
        continuations: Vec<Continuation>,
        statement_count: usize,
    },
}

pub struct Job {
    pub id: u64,
    pub trigger: Trigger,
    pub task: Task,
    label: String,
}

impl Job {
    pub fn get_context(&self) -> Option<Context> {
        match &self.task {
            Task::Start(_, context) => Some(*context),
            Task::Resume(continuations) | Task::ResumeYielded { continuations, .. } => {
                continuations.first().map(|innermost| innermost.context)
            }
        }
    }

    fn is_yielded_by(&self, owner: Owner) -> bool {
        matches!(self.task, Task::ResumeYielded { .. })
            && self.get_context().is_some_and(|context| context.owner == owner)
    }
}

#[derive(Default)]
pub struct Jobs {
    /// Sorted by id.
    list: Vec<Job>,
    last_id: u64,
    pub frame_count: u64,
    pub clock: Option<Box<dyn FnMut() -> Duration + Send>>,
    /// The first remote job that the previous frame had no time for. The next frame starts with it.
    pub first_postponed_id: u64,
}

impl Jobs {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// The id of the latest job that was added.
    #[inline]
    pub fn get_last_id(&self) -> u64 {
        self.last_id
    }

    /// The time by the game's clock, or else by the system's.
    pub fn get_time(&mut self) -> Result<Duration> {
        if self.clock.is_none() && HAS_OPERATING_SYSTEM {
            let start = Instant::now();
            self.clock = Some(Box::new(move || start.elapsed()));
        }
        self.clock.as_mut().map(|clock| clock()).ok_or_else(|| {
            Error::new(ErrorKind::Command, "there is no clock on this platform")
                .with_hint("count in frames, or call `Console::set_clock`")
        })
    }

    /// The frame or time that is `delay` from now.
    pub fn compute_deadline(&mut self, delay: Interval) -> Result<Interval> {
        Ok(match delay {
            Interval::Frames(count) => {
                Interval::Frames(self.frame_count.saturating_add(count.max(1)))
            }
            Interval::Time(time) => Interval::Time(self.get_time()?.saturating_add(time)),
        })
    }

    /// The frames or the time from now to `deadline`, or zero if that has passed.
    pub fn compute_remaining(&mut self, deadline: Interval) -> Interval {
        match deadline {
            Interval::Frames(frame) => Interval::Frames(frame.saturating_sub(self.frame_count)),
            Interval::Time(time) => {
                Interval::Time(time.saturating_sub(self.get_time().unwrap_or(time)))
            }
        }
    }

    pub fn add(&mut self, label: String, trigger: Trigger, task: Task) -> Result<()> {
        if self.list.len() == MAX_JOBS {
            return Err(limits::exceeded("the number of waiting scripts", "1,024"));
        }
        self.last_id += 1;
        self.list.push(Job { id: self.last_id, label, trigger, task });
        Ok(())
    }

    fn find_index(&self, id: u64) -> Option<usize> {
        self.list.binary_search_by_key(&id, |job| job.id).ok()
    }

    pub fn get_mut(&mut self, id: u64) -> Option<&mut Job> {
        self.find_index(id).map(|index| &mut self.list[index])
    }

    /// The job with the lowest id above `id`.
    pub fn find_next(&self, id: u64) -> Option<&Job> {
        self.list.get(self.list.partition_point(|job| job.id <= id))
    }

    pub fn remove(&mut self, id: u64) -> Option<Job> {
        self.find_index(id).map(|index| self.list.remove(index))
    }

    /// Removes the jobs that were added after the one with `id`.
    pub fn remove_after(&mut self, id: u64) {
        self.list.retain(|job| job.id <= id);
    }

    /// Whether a script of `owner` has yielded and not finished yet.
    pub fn has_yielded(&self, owner: Owner) -> bool {
        self.list.iter().any(|job| job.is_yielded_by(owner))
    }

    pub fn remove_yielded(&mut self, owner: Owner) {
        self.list.retain(|job| !job.is_yielded_by(owner));
    }

    /// Moves the deadline of a periodic job to its next run.
    pub fn reschedule(&mut self, id: u64) {
        let Some(&mut Job {
            trigger: Trigger::Deadline { deadline, period: Some(period) }, ..
        }) = self.get_mut(id)
        else {
            return;
        };
        // Counting from the last deadline keeps the rate. After a long stall it does not catch up.
        let deadline = match (deadline, period, self.compute_deadline(period).unwrap_or(deadline)) {
            (Interval::Time(last), Interval::Time(period), Interval::Time(from_now))
                if from_now.saturating_sub(last) < period.saturating_mul(2) =>
            {
                Interval::Time(last.saturating_add(period))
            }
            (.., from_now) => from_now,
        };
        if let Some(job) = self.get_mut(id) {
            job.trigger = Trigger::Deadline { deadline, period: Some(period) };
        }
    }

    /// One line for each job, as `jobs` prints it.
    pub fn describe(&self) -> impl Iterator<Item = String> {
        self.list.iter().map(|job| match (&job.task, &job.trigger) {
            (Task::Resume(_), Trigger::Deadline { deadline: Interval::Frames(frame), .. }) => {
                format!("{}: wait {}", job.id, frame.saturating_sub(self.frame_count))
            }
            _ => format!("{}: {}", job.id, mask(&job.label)),
        })
    }
}
