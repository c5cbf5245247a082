//! Carries button changes from frames, which come at any rate, to ticks.

use arcade_devices::{Button, Buttons};

/// Edges that may wait for each button. No finger makes this many between two ticks.
const MAX_WAITING_EDGES: u8 = 32;

/// Queues one seat's button edges and lets one a button through on each tick, so that a tap is
/// never lost or doubled, however short it is.
#[derive(Clone, Debug, Default)]
pub struct ButtonLatch {
    reported: Buttons,
    delivered: Buttons,
    waiting_edges: [u8; Button::ALL.len()],
}

impl ButtonLatch {
    /// Reports which buttons are down now. Call it on every change.
    pub fn report(&mut self, held: Buttons) {
        let changed = held.without(self.reported).union(self.reported.without(held));
        for button in changed.iter() {
            let edges = &mut self.waiting_edges[button as usize];
            // Past the limit an edge cancels the one before it, so the button still ends up right.
            *edges = if *edges < MAX_WAITING_EDGES { *edges + 1 } else { *edges - 1 };
        }
        self.reported = held;
    }

    /// Reports a change of one button.
    pub fn report_button(&mut self, button: Button, down: bool) {
        let mut held = self.reported;
        held.set(button, down);
        self.report(held);
    }

    /// The buttons that the next tick sees as down.
    pub fn next_tick(&mut self) -> Buttons {
        for (&button, edges) in Button::ALL.iter().zip(&mut self.waiting_edges) {
            if *edges > 0 {
                *edges -= 1;
                self.delivered.set(button, !self.delivered.contains(button));
            }
        }
        self.delivered
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn deliver(edges: usize, ticks: usize) -> String {
        let mut latch = ButtonLatch::default();
        (0..edges).for_each(|edge| latch.report_button(Button::A, edge % 2 == 0));
        (0..ticks).map(|_| if latch.next_tick().contains(Button::A) { '#' } else { '.' }).collect()
    }

    #[test]
    fn taps_between_two_ticks_arrive_one_edge_a_tick() {
        assert_eq!(deliver(1, 3), "###");
        assert_eq!(deliver(2, 3), "#..");
        assert_eq!(deliver(4, 5), "#.#..");
    }

    #[test]
    fn a_flood_of_edges_still_ends_with_the_button_as_it_is() {
        assert!(deliver(1000, 40).ends_with("......"));
        assert!(deliver(1001, 40).ends_with("######"));
    }
}
