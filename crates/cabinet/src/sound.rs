//! Plays the piezo through the speakers.

use std::collections::BTreeMap;

use arcade_devices::{Piezo, SAMPLE_RATE_HZ, Seat, TONE_FADE, Tone};
use bevy::prelude::*;
use bevy_kira_audio::prelude::{
    Audio, AudioControl, AudioEasing, AudioInstance, AudioPlugin, AudioSource, AudioTween, Frame,
    PlaybackState, StaticSoundData,
};

use crate::navigation::{Action, Navigation};
use crate::play::Session;
use crate::save::{MAX_VOLUME, Preference, Saves};
use crate::{CabinetSystems, platform};

/// A loop is at most 384 KB.
const MAX_CACHED_LOOPS: usize = 128;
const DECIBELS_PER_STEP: f32 = 2.5;
/// Sounds when the volume changes, so that the player hears the new level.
const SAMPLE_TONE: Tone = Tone::square(523);
const SAMPLE_SECONDS: f32 = 0.09;

pub(super) fn plugin(app: &mut App) {
    if !platform::has_sound_system() {
        return;
    }
    app.add_plugins(AudioPlugin)
        .init_resource::<Speaker>()
        .add_systems(Update, (choose_tone, play_tone).chain().in_set(CabinetSystems::Output));
}

#[derive(Resource, Default)]
struct Speaker {
    /// A tone and its volume.
    wanted: (Tone, u8),
    sounding: (Tone, u8),
    last_started: Option<Handle<AudioInstance>>,
    loops: BTreeMap<Tone, Handle<AudioSource>>,
    sample_seconds_left: f32,
}

fn choose_tone(
    time: Res<Time>,
    saves: Res<Saves>,
    navigation: Res<Navigation>,
    mut actions: MessageReader<Action>,
    sessions: Query<(), With<Session>>,
    piezos: Query<(&Piezo, &Seat, &ChildOf)>,
    mut speaker: ResMut<Speaker>,
) {
    speaker.sample_seconds_left -= time.delta_secs();
    if actions
        .read()
        .any(|action| matches!(action, Action::Step(Preference::Volume, _) | Action::SetVolume(_)))
    {
        speaker.sample_seconds_left = SAMPLE_SECONDS;
    }
    let tone = if navigation.is_playing() {
        let played =
            piezos.iter().find(|(_, seat, of)| seat.0 == 0 && sessions.contains(of.parent()));
        played.map(|(piezo, ..)| piezo.tone()).unwrap_or_default()
    } else if speaker.sample_seconds_left > 0.0 {
        SAMPLE_TONE
    } else {
        Tone::SILENCE
    };
    let (muted, volume) = (saves.get().muted, saves.get().volume());
    let is_heard = tone != Tone::SILENCE && !muted && volume > 0 && platform::is_sound_allowed();
    speaker.wanted = if is_heard { (tone, volume) } else { default() };
}

fn play_tone(
    audio: Res<Audio>,
    mut sources: ResMut<Assets<AudioSource>>,
    mut speaker: ResMut<Speaker>,
) {
    // With no sound card the queue is never drained, so nothing more is added to it.
    let is_stuck = speaker
        .last_started
        .as_ref()
        .is_some_and(|sound| audio.state(sound) == PlaybackState::Queued);
    if speaker.wanted == speaker.sounding || is_stuck {
        return;
    }
    let (tone, volume) = speaker.wanted;
    speaker.sounding = speaker.wanted;
    // Kira fades in decibels and in blocks of 2.7 ms, and drops the last block. A longer fade out
    // has all but ended by then.
    audio.stop().fade_out(AudioTween::new(TONE_FADE * 5 / 2, AudioEasing::InPowi(2)));
    if tone == Tone::SILENCE {
        return;
    }
    if speaker.loops.len() >= MAX_CACHED_LOOPS {
        speaker.loops.clear();
    }
    let source =
        speaker.loops.entry(tone).or_insert_with(|| sources.add(looping_source(tone))).clone();
    let mut sound = audio.play(source);
    sound.looped().with_volume(f32::from(MAX_VOLUME - volume) * -DECIBELS_PER_STEP);
    speaker.last_started =
        Some(sound.fade_in(AudioTween::new(TONE_FADE, AudioEasing::OutPowi(3))).handle());
}

fn looping_source(tone: Tone) -> AudioSource {
    let frames = tone.looping_samples().map(Frame::from_mono).collect();
    let sound =
        StaticSoundData { sample_rate: SAMPLE_RATE_HZ, frames, settings: default(), slice: None };
    AudioSource { sound }
}
