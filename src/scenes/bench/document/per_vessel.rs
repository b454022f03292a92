//! A value for each vessel. Copies share those that they have not changed, so a step to undo costs
//! only what it altered.

use crate::scenes::bench::layout::MOST_VESSELS;
use std::ops::{Index, IndexMut};
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub struct PerVessel<T>([Rc<T>; MOST_VESSELS]);

impl<T: Default> Default for PerVessel<T> {
    fn default() -> Self {
        Self(std::array::repeat(Rc::default()))
    }
}

impl<T: Copy + PartialEq> PerVessel<T> {
    pub fn iter(&self) -> impl Iterator<Item = T> {
        self.0.iter().map(|value| **value)
    }

    /// A value that is the same stays shared.
    pub fn set(&mut self, vessel: usize, value: T) {
        if self[vessel] != value {
            self.0[vessel] = value.into();
        }
    }

    /// Takes the value that `other` has at `index`.
    pub fn share(&mut self, vessel: usize, other: &Self, index: usize) {
        self.0[vessel] = other.0[index].clone();
    }

    /// Changes each value that differs from what it was `before`.
    pub fn change_since(&mut self, before: &Self, change: impl Fn(&T) -> T) {
        for vessel in 0..MOST_VESSELS {
            if self[vessel] != before[vessel] {
                self.set(vessel, change(&self[vessel]));
            }
        }
    }
}

impl<T> Index<usize> for PerVessel<T> {
    type Output = T;

    fn index(&self, vessel: usize) -> &T {
        &self.0[vessel]
    }
}

impl<T: Clone> IndexMut<usize> for PerVessel<T> {
    fn index_mut(&mut self, vessel: usize) -> &mut T {
        Rc::make_mut(&mut self.0[vessel])
    }
}
