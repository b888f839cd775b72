//! The record of writes, from which they are reverted.
//!
//! Each write adds an event to the *open* change set, which belongs to the running statement. When that
//! succeeds, the set becomes a step of undo or joins a transaction. When it fails, the set is reverted.

pub mod changes;
pub mod uncommitted;

use std::collections::VecDeque;

use convar_core::internal::limits;
use convar_core::{Error, ErrorKind, Result};

use self::changes::ChangeSet;
use self::uncommitted::ReplacedEntries;
use crate::support::context::Owner;

const MAX_UNDO_STEPS: usize = 256;
/// Beyond this many events in all, older steps are dropped.
const MAX_UNDO_EVENTS: usize = 1 << 19;
const MAX_TRANSACTIONS: usize = 256;
const MAX_TRANSACTION_EVENTS: usize = 1_000_000;

pub struct Transaction {
    pub owner: Owner,
    pub changes: ChangeSet,
    /// A failed one is rolled back already. It stays open, so that its remaining writes are refused.
    pub has_failed: bool,
    /// The revision of the undo list when it began.
    pub start_revision: u64,
}

#[derive(Default)]
pub struct Journal {
    pub open: Box<ChangeSet>,
    undo_steps: VecDeque<Box<ChangeSet>>,
    /// The total length of `undo_steps`.
    undo_event_count: usize,
    pub redo_steps: Vec<ChangeSet>,
    /// Increases with each change to `undo_steps`.
    revision: u64,
    transactions: Vec<Transaction>,
    /// The number of transactions that have been committed or rolled back.
    pub ended_transaction_count: u64,
}

impl Journal {
    pub fn get_revision(&self) -> u64 {
        self.revision
    }

    /// Makes the open change set a step of undo. It reuses the buffers of the step that this drops.
    #[inline]
    pub fn push_undo_step(&mut self) {
        while self.undo_event_count > MAX_UNDO_EVENTS {
            self.pop_oldest_step();
        }
        self.undo_event_count += self.open.len();
        self.revision += 1;
        let is_full = self.undo_steps.len() >= MAX_UNDO_STEPS;
        let reused = is_full.then(|| self.pop_oldest_step()).flatten().unwrap_or_default();
        self.undo_steps.push_back(std::mem::replace(&mut self.open, reused));
    }

    /// Returns it emptied.
    #[inline]
    fn pop_oldest_step(&mut self) -> Option<Box<ChangeSet>> {
        let mut step = self.undo_steps.pop_front()?;
        self.undo_event_count -= step.len();
        step.clear();
        Some(step)
    }

    pub fn pop_undo_step(&mut self) -> Option<ChangeSet> {
        let step = self.undo_steps.pop_back()?;
        self.undo_event_count -= step.len();
        self.revision += 1;
        Some(*step)
    }

    /// Joins the last two steps of undo.
    pub fn merge_undo_steps(&mut self) {
        if self.undo_steps.len() >= 2
            && let Some(mut last) = self.undo_steps.pop_back()
        {
            self.undo_steps
                .iter_mut()
                .rev()
                .take(1)
                .for_each(|previous| previous.append(&mut last));
            self.revision += 1;
        }
    }

    #[inline]
    pub fn find_transaction(&mut self, owner: Owner) -> Option<&mut Transaction> {
        self.transactions.iter_mut().find(|transaction| transaction.owner == owner)
    }

    pub fn has_transactions(&self) -> bool {
        !self.transactions.is_empty()
    }

    /// Checks that `owner` may write.
    #[inline]
    pub fn check_transaction(&mut self, owner: Owner) -> Result<()> {
        match self.transactions.iter().find(|transaction| transaction.owner == owner) {
            Some(Transaction { has_failed: true, .. }) => {
                let error =
                    Error::new(ErrorKind::Command, "not written, since the transaction has failed");
                Err(error.with_hint("end it with `rollback`"))
            }
            Some(transaction)
                if transaction.changes.len() + self.open.len() > MAX_TRANSACTION_EVENTS =>
            {
                Err(limits::exceeded("the transaction", "a million writes"))
            }
            _ => Ok(()),
        }
    }

    pub fn begin_transaction(&mut self, owner: Owner) -> Result<()> {
        if self.find_transaction(owner).is_some() {
            return Err(Error::new(ErrorKind::Command, "a transaction is open already"));
        }
        // Other callers must not be able to lock the player out.
        if self.transactions.len() >= MAX_TRANSACTIONS && owner != Owner::Player {
            return Err(limits::exceeded("the number of open transactions", MAX_TRANSACTIONS));
        }
        self.transactions.push(Transaction {
            owner,
            changes: ChangeSet::default(),
            has_failed: false,
            start_revision: self.revision,
        });
        Ok(())
    }

    pub fn remove_transaction(&mut self, owner: Owner) -> Option<Transaction> {
        let index = self.transactions.iter().position(|transaction| transaction.owner == owner)?;
        self.ended_transaction_count += 1;
        Some(self.transactions.remove(index))
    }

    /// The entries that the writes of the open transactions have replaced.
    pub fn collect_uncommitted(&self) -> ReplacedEntries {
        let mut entries = ReplacedEntries::default();
        self.transactions.iter().for_each(|transaction| entries.add_writes(&transaction.changes));
        entries
    }

    /// The change sets that may have a write from after the undo list was at `revision`.
    pub fn iter_changes_since(&mut self, revision: u64) -> impl Iterator<Item = &mut ChangeSet> {
        let step_count = usize::try_from(self.revision - revision).unwrap_or(usize::MAX);
        let undo_steps = self.undo_steps.iter_mut().rev().take(step_count).map(|step| &mut **step);
        undo_steps.chain(self.transactions.iter_mut().map(|transaction| &mut transaction.changes))
    }

    /// Adds the open change set to the transaction of `owner`. Returns false if there is none.
    #[inline]
    pub fn add_to_transaction(&mut self, owner: Owner) -> bool {
        let transaction =
            self.transactions.iter_mut().find(|transaction| transaction.owner == owner);
        transaction.map(|transaction| transaction.changes.append(&mut self.open)).is_some()
    }
}
