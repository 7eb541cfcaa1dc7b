// A frame of 1,000 characters from C#. crates/traceur-c/examples/frame.rs does the same work from Rust, and prints the same digest.

using System;
using System.Diagnostics;
using System.Globalization;
using System.Numerics;
using Traceur;

const int Characters = 1000;
const int Row = 40;
const double Spacing = 6;
const int WarmUp = 300;
Vec3[] ways = [new(1, 0, 0), new(0, 0, 1), new(-1, 0, 0), new(0, 0, -1)];

var frames = args.Length > 0 ? int.Parse(args[0], CultureInfo.InvariantCulture) : 2000;
using var host = new Host();
using var floor = Shape.Box(new(600, 1, 600));
using var step = Shape.Box(new(1, 0.2, 1));
host.AddBody(Characters, floor, Body.At(new Vec3(0, -0.5, 0)));
var inputs = new CharacterInput[Characters];
for (var key = 0u; key < Characters; key++)
{
    var (x, z) = (key % Row * Spacing, key / Row * Spacing);
    host.AddBody(key, step, Body.At(new Vec3(x + 1.5, 0.1, z)));
    inputs[key] = new(host.AddCharacter(key, new(x, 0, z)));
}

var (drawn, events, clock) = (0.0, 0, new Stopwatch());
for (var frame = 0; frame < WarmUp + frames; frame++)
{
    if (frame == WarmUp)
    {
        clock.Start();
    }
    Steer(inputs, ways, frame);
    host.Step(1.0 / 60, inputs);
    var results = host.Read(0.5, FrameParts.Characters | FrameParts.Events);
    drawn = Draw(results.Characters, drawn);
    events += results.Events.Length;
}
var micros = clock.Elapsed.TotalMicroseconds / frames;
var digest = BitConverter.DoubleToUInt64Bits(drawn);
foreach (var input in inputs)
{
    digest = BitOperations.RotateLeft(digest, 5) ^ host.GetCharacter(input.Character).Digest;
}
Console.WriteLine(FormattableString.Invariant($"{micros:F1} us a frame, {events} events, digest {digest:x16}"));

static void Steer(Span<CharacterInput> inputs, Vec3[] ways, int frame)
{
    for (var at = 0; at < inputs.Length; at++)
    {
        var time = frame + (7 * at);
        inputs[at].Movement = ways[time / 40 % 4];
        inputs[at].Buttons = time % 200 < 10 ? Buttons.Jump : Buttons.None;
    }
}

static double Draw(ReadOnlySpan<CharacterState> characters, double sum)
{
    foreach (ref readonly var it in characters)
    {
        sum += it.DrawnPosition.X + it.DrawnPosition.Y + it.DrawnPosition.Z + it.Facing.X + it.Up.Y + it.Height;
    }
    return sum;
}
