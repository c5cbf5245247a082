//! The versions of a piece of work that undo and redo go through.

/// The most changes that can be undone.
pub(crate) const MAX_STEPS: usize = 200;
/// The most memory for all the versions together, so a huge piece of work has fewer steps.
const MAX_BYTES: usize = 32 << 20;

/// One version of a piece of work.
pub(crate) trait Version {
    /// Returns about how much memory it takes.
    fn byte_count(&self) -> usize;
}

impl Version for String {
    fn byte_count(&self) -> usize {
        self.len()
    }
}

pub(crate) struct History<T> {
    /// Every version, oldest first.
    versions: Vec<T>,
    /// The index of the present version.
    now: usize,
}

impl<T: Version> History<T> {
    pub(crate) fn new(version: T) -> Self {
        Self { versions: vec![version], now: 0 }
    }

    pub(crate) fn present(&self) -> &T {
        &self.versions[self.now]
    }

    pub(crate) fn present_mut(&mut self) -> &mut T {
        &mut self.versions[self.now]
    }

    /// Returns the version that an undo would go to.
    pub(crate) fn previous(&self) -> Option<&T> {
        self.versions.get(self.now.checked_sub(1)?)
    }

    /// Returns the version that a redo would go to.
    pub(crate) fn following(&self) -> Option<&T> {
        self.versions.get(self.now + 1)
    }

    pub(crate) fn undo(&mut self) {
        self.now = self.now.saturating_sub(1);
    }

    pub(crate) fn redo(&mut self) {
        self.now = (self.now + 1).min(self.versions.len() - 1);
    }

    /// Adds a version after the present one, and forgets the oldest ones if there are too many.
    pub(crate) fn record(&mut self, version: T) {
        self.versions.truncate(self.now + 1);
        self.versions.push(version);
        while self.versions.len() > MAX_STEPS + 1 || self.byte_count() > MAX_BYTES {
            self.versions.remove(0);
        }
        self.now = self.versions.len() - 1;
    }

    fn byte_count(&self) -> usize {
        self.versions.iter().map(T::byte_count).sum()
    }
}
