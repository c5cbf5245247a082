//! The objects that never move or change their look. They can be many, so they are found by where
//! they are, and drawn straight from the level.

use std::collections::BTreeSet;

use arcade_devices::PixelRect;

use super::Object;
use crate::kinds::Behaviour::{self, Decoration, Gust, Poison, Spikes, Wind};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Fixture {
    /// The object's index in the level.
    pub(crate) index: usize,
    pub(crate) rect: PixelRect,
    /// Whether it is water with more of the same directly above it.
    pub(crate) is_deep: bool,
}

/// Some of a level's fixtures, from left to right.
#[derive(Debug)]
pub(crate) struct Fixtures {
    all: Vec<Fixture>,
    greatest_width: i32,
}

impl Fixtures {
    /// Finds the fixtures that are drawn behind the figures.
    pub(crate) fn behind(objects: &[Object]) -> Self {
        Self::among(objects, &[Decoration, Spikes, Wind, Gust])
    }

    /// Finds the water and moss, which are drawn in front so that figures wade in them.
    pub(crate) fn in_front(objects: &[Object]) -> Self {
        Self::among(objects, &[Poison])
    }

    fn among(objects: &[Object], behaviours: &[Behaviour]) -> Self {
        let is_fixture = |(_, it): &(usize, &Object)| behaviours.contains(&it.kind.behaviour());
        let fixed = objects.iter().enumerate().filter(is_fixture);
        let place = |object: &Object, y| (object.kind.index(), object.rect.x, y);
        let places: BTreeSet<_> = fixed.clone().map(|(_, it)| place(it, it.rect.y)).collect();
        let describe = |(index, object): (usize, &Object)| {
            let has_one_above = places.contains(&place(object, object.rect.y - object.rect.height));
            let is_deep = has_one_above && object.kind.behaviour() == Poison;
            Fixture { index, rect: object.rect, is_deep }
        };
        let mut all: Vec<_> = fixed.map(describe).collect();
        all.sort_by_key(|fixture| fixture.rect.x);
        Self { greatest_width: all.iter().map(|it| it.rect.width).max().unwrap_or(0), all }
    }

    /// Returns the fixtures that overlap `area`, from left to right.
    pub(crate) fn within(&self, area: PixelRect) -> impl Iterator<Item = &Fixture> {
        let first = self.all.partition_point(|it| it.rect.x < area.x - self.greatest_width);
        let near = self.all[first..].iter().take_while(move |it| it.rect.x < area.right());
        near.filter(move |it| it.rect.overlaps(area))
    }
}
