//! Pictures to share: a PNG of this moment, and a GIF of the last ten seconds.

mod still;

use std::collections::VecDeque;
use std::io::{self, Cursor};

use arcade_devices::{LedMatrix, TICKS_PER_SECOND};
use arcade_machine::Machine;
use bevy::prelude::*;

use crate::navigation::Action;
use crate::notices::Notices;
use crate::play::Session;
use crate::save::Saves;
use crate::{CabinetSystems, files};
use still::Still;

const CLIP_TICKS: u32 = 10 * TICKS_PER_SECOND;
/// Five hundredths of a second, which is a whole number of a GIF's units.
const FRAME_TICKS: u32 = 3;
/// A GIF is written over many frames, so that play goes on.
const STILLS_WRITTEN_A_FRAME: usize = 4;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Clip>()
        .add_systems(Update, (film, take, write_gif).chain().in_set(CabinetSystems::Output));
}

#[derive(Resource, Default)]
pub(crate) struct Clip {
    /// Each with the ticks for which it showed, oldest first.
    stills: VecDeque<(Still, u32)>,
    /// The session that is filmed, and its tick at the last still.
    filmed: Option<(Entity, u32)>,
    /// The first seats' LEDs in that still, which are quicker to compare than to draw.
    leds: Vec<LedMatrix>,
    writing: Option<Writing>,
}

struct Writing {
    name: String,
    left: VecDeque<(Still, u32)>,
    ticks_written: u32,
    encoder: gif::Encoder<Vec<u8>>,
}

impl Clip {
    pub(crate) fn is_being_written(&self) -> bool {
        self.writing.is_some()
    }

    fn trim(&mut self) {
        let mut excess =
            self.stills.iter().map(|still| still.1).sum::<u32>().saturating_sub(CLIP_TICKS);
        while let Some((_, ticks)) = self.stills.front_mut().filter(|_| excess > 0) {
            let cut = excess.min(*ticks);
            (*ticks, excess) = (*ticks - cut, excess - cut);
            self.stills.pop_front_if(|(_, ticks)| *ticks == 0);
        }
    }
}

fn film(mut clip: ResMut<Clip>, current: Option<Single<(Entity, &Machine), With<Session>>>) {
    let filmed = clip.filmed.filter(|filmed| current.as_ref().is_some_and(|now| now.0 == filmed.0));
    if filmed.is_none() {
        (clip.stills, clip.filmed, clip.leds) = default();
    }
    let Some((session, machine)) = current.as_deref().copied() else { return };
    // A seek, a rewind and a loaded state show as they did on the screen.
    let ticks = filmed.map_or(FRAME_TICKS, |(_, last)| last.abs_diff(machine.ticks()));
    if ticks < FRAME_TICKS {
        return;
    }
    clip.filmed = Some((session, machine.ticks()));
    let ticks = ticks.min(TICKS_PER_SECOND / 4);
    let seats = 0..machine.caption().players.max(1);
    let leds: Vec<_> = seats.filter_map(|seat| machine.devices(seat).matrix.cloned()).collect();
    let is_same = !leds.is_empty() && std::mem::replace(&mut clip.leds, leds) == clip.leds;
    let still = if is_same { None } else { Still::of(machine) };
    match (clip.stills.back_mut(), still) {
        (Some((last, _)), Some(still)) if last.size != still.size => {
            clip.stills = [(still, ticks)].into()
        }
        (last, Some(still)) if last.as_ref().is_none_or(|last| last.0 != still) => {
            clip.stills.push_back((still, ticks))
        }
        (Some((_, shown_for)), _) => *shown_for += ticks,
        (None, _) => {}
    }
    clip.trim();
}

fn take(
    mut actions: MessageReader<Action>,
    (mut clip, mut notices, saves): (ResMut<Clip>, ResMut<Notices>, Res<Saves>),
    machine: Option<Single<&Machine, With<Session>>>,
) {
    for &action in actions.read() {
        let Some(machine) = &machine else { continue };
        let name = |ending| files::name_for(machine.setup().game(), ending);
        match action {
            Action::SavePicture => {
                files::hand_out(&name("png"), png(machine), saves.store(), &mut notices)
            }
            Action::SaveClip if clip.writing.is_none() => match start_gif(&clip.stills) {
                Ok(encoder) => {
                    let (name, left) = (name("gif"), clip.stills.clone());
                    clip.writing = Some(Writing { name, left, ticks_written: 0, encoder });
                    notices.flash("Making a GIF.".into());
                }
                Err(error) => {
                    files::hand_out(&name("gif"), Err(error), saves.store(), &mut notices)
                }
            },
            _ => {}
        }
    }
}

fn nothing_shown() -> io::Error {
    io::Error::other("the game has shown nothing yet")
}

fn png(machine: &Machine) -> io::Result<Vec<u8>> {
    let Still { size, indices, palette } = Still::of(machine).ok_or_else(nothing_shown)?.enlarged();
    let picture = image::RgbImage::from_fn(size[0] as u32, size[1] as u32, |x, y| {
        palette[usize::from(indices[y as usize * size[0] + x as usize])].into()
    });
    let mut bytes = Cursor::new(vec![]);
    picture.write_to(&mut bytes, image::ImageFormat::Png).map_err(io::Error::other)?;
    Ok(bytes.into_inner())
}

fn start_gif(stills: &VecDeque<(Still, u32)>) -> io::Result<gif::Encoder<Vec<u8>>> {
    let [width, height] = stills.front().ok_or_else(nothing_shown)?.0.enlarged().size;
    let mut encoder =
        gif::Encoder::new(vec![], width as u16, height as u16, &[]).map_err(io::Error::other)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
    Ok(encoder)
}

fn write_gif(mut clip: ResMut<Clip>, mut notices: ResMut<Notices>, saves: Res<Saves>) {
    let Some(mut writing) = clip.writing.take() else { return };
    let hundredths = |ticks: u32| ticks * 100 / TICKS_PER_SECOND;
    let count = STILLS_WRITTEN_A_FRAME.min(writing.left.len());
    let written = writing.left.drain(..count).try_for_each(|(still, ticks)| {
        let Still { size: [width, height], indices, palette } = still.enlarged();
        let mut frame = gif::Frame::from_palette_pixels(
            width as u16,
            height as u16,
            indices,
            palette.concat(),
            None,
        );
        frame.delay =
            (hundredths(writing.ticks_written + ticks) - hundredths(writing.ticks_written)) as u16;
        writing.ticks_written += ticks;
        writing.encoder.write_frame(&frame)
    });
    if written.is_ok() && !writing.left.is_empty() {
        return clip.writing = Some(writing);
    }
    let bytes = written.and_then(|()| writing.encoder.into_inner()).map_err(io::Error::other);
    files::hand_out(&writing.name, bytes, saves.store(), &mut notices);
}
