// A scene's video as an MP4, drawn and encoded a frame at a time. It is loaded when first asked for.
import {
  AudioSample,
  AudioSampleSource,
  BufferTarget,
  getFirstEncodableAudioCodec,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  Quality,
  VideoSample,
  VideoSampleSource,
} from "mediabunny";
import { pause } from "./waiting.js";

/** @typedef {import("./session.js").Session} Session */
/** @typedef {import("./meniscus.d.ts").VideoRequest} Request */

/** Smooth gradients band at the rates that suit a camera's pictures. */
const [BITS_A_PIXEL, LEAST_BITRATE, MOST_BITRATE] = [0.15, 2e6, 45e6];
const SOUND = { numberOfChannels: 2, quality: new Quality({ bitrate: 192e3 }) };

/** @param {Session} session @param {Request} request */
export async function film(session, { signal, onprogress, ...request }) {
  signal?.throwIfAborted();
  const shoot = await session.poll((view, device) =>
    view.start_video(device, request),
  );
  const output = new Output({
    format: new Mp4OutputFormat({ fastStart: "in-memory" }),
    target: new BufferTarget(),
  });
  session.holder.classList.add("filming");
  try {
    const [pictures, sound] = await addTracks(output, shoot);
    await output.start();
    const { frames, fps, sampleRate } = shoot;
    for (let index = 0, samples = 0; index < frames; index++) {
      const frame = await drawFrame(session, index, fps, signal);
      await pictures.add(frame).finally(() => frame.close());
      onprogress?.((index + 1) / frames);
      const data = session.ask((view) => view.next_video_frame());
      if (!sound || !sampleRate) continue;
      const timestamp = samples / sampleRate;
      samples += data.length / 2;
      const format = /** @type {const} */ ("f32");
      const stretch = new AudioSample({
        ...{ data, format, sampleRate, timestamp },
        numberOfChannels: 2,
      });
      await sound.add(stretch).finally(() => stretch.close());
    }
    signal?.throwIfAborted();
    await output.finalize();
    return new Blob([output.target.buffer ?? ""], { type: "video/mp4" });
  } catch (error) {
    await output.cancel();
    throw error;
  } finally {
    session.holder.classList.remove("filming");
    if (!session.signal.aborted) session.change((view) => view.end_video());
  }
}

/** In the most widely played codecs that the browser can write. @param {Output} output @param {Meniscus.Shoot} shoot */
async function addTracks(output, { width, height, fps, sampleRate }) {
  const wanted = Math.round(BITS_A_PIXEL * width * height * fps);
  const bitrate = Math.min(Math.max(wanted, LEAST_BITRATE), MOST_BITRATE);
  const quality = new Quality({ bitrate });
  const codec = await getFirstEncodableVideoCodec(["avc", "vp9", "av1"], {
    ...{ width, height, quality },
    frameRate: fps,
  });
  if (!codec)
    throw new Error(
      isSecureContext
        ? `This browser cannot encode video of ${width} × ${height} at ${fps} fps. A smaller size or another browser may.`
        : "This browser cannot encode video on a page without HTTPS.",
    );
  const pictures = new VideoSampleSource({ codec, quality });
  output.addVideoTrack(pictures, { frameRate: fps });
  if (!sampleRate) return /** @type {const} */ ([pictures]);

  const soundCodec = await getFirstEncodableAudioCodec(["aac", "opus"], {
    ...SOUND,
    sampleRate,
  });
  if (!soundCodec)
    throw new Error("This browser cannot encode a video's sound.");
  const sound = new AudioSampleSource({ ...SOUND, codec: soundCodec });
  output.addAudioTrack(sound);
  return /** @type {const} */ ([pictures, sound]);
}

/** Draws until nothing is missing from the picture. @param {Session} session @param {number} index @param {number} fps @param {AbortSignal} [signal] */
async function drawFrame(session, index, fps, signal) {
  for (;;) {
    // No more than one frame is ever queued, so the page stays alive and can cancel.
    await session.engine.finished();
    signal?.throwIfAborted();
    const canvas = session.drawNow();
    if (canvas && session.ask((view) => view.is_video_frame_done(index === 0)))
      return new VideoSample(canvas, {
        timestamp: index / fps,
        duration: 1 / fps,
      });
    await pause(0);
  }
}
