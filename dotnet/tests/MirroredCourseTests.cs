using System.Collections.Generic;
using System.Linq;
using static Traceur.LeftHanded;

namespace Traceur.Tests;

/// <summary>The course as it is, beside the course as if its numbers were left-handed. Each must be the other's mirror image.</summary>
internal static class MirroredCourseTests
{
    public static void RaysMeetTheSameSurfaces()
    {
        using var course = Level.Course();
        using Host plain = Copy(course, false), mirrored = Copy(course, true);
        var (random, met) = (new Random(1), new HashSet<Key>());
        Vec3 Any() => new(random.NextDouble() - 0.5, random.NextDouble() - 0.5, random.NextDouble() - 0.5);
        var keys = plain.GetBodyKeys();
        foreach (var key in keys.SelectMany(key => Enumerable.Repeat(key, 20)))
        {
            using var shape = plain.GetShape(key);
            var way = 3 * Any().Normalized();
            var from = plain.GetBody(key).Pose.ToWorld((shape.Bounds.Min + shape.Bounds.Max) / 2) + (Any() / 10) - way;
            var (hit, image) = (plain.Raycast(from, 2 * way), mirrored.Raycast(Mirror(from), Mirror(2 * way)));
            Equal(hit.HasValue, image.HasValue);
            if (hit is { Fraction: > 0 } it)
            {
                Near(it.Point, Mirror(image!.Value).Point);
                met.Add(it.Body);
            }
        }
        That(met.Count > keys.Length / 2, met.Count);
    }

    public static void EachStationPlaysTheSame()
    {
        using var course = Level.Course();
        var (moves, parted) = (new HashSet<Move>(), new List<string>());
        foreach (var station in course.Stations)
        {
            foreach (var buttons in new[] { Buttons.None, Buttons.Jump | Buttons.Sprint, Buttons.Climb | Buttons.Grab | Buttons.Jump, Buttons.Use, Buttons.Crouch | Buttons.Sprint })
            {
                var apart = Play(course, station, buttons, moves);
                if (apart > Rounding)
                {
                    parted.Add($"{station.Name} with {buttons}: {apart} m");
                }
            }
        }
        That(parted.Count == 0, string.Join("\n", parted));
        Move[] wanted = [Move.Vault, Move.Mantle, Move.Hang, Move.Slide, Move.Climb, Move.Ladder, Move.Swim, Move.Door, Move.Carry, Move.Sit];
        That(moves.IsSupersetOf(wanted), string.Join(" ", moves));
    }

    /// <summary>How far the two ever are from being mirror images: the characters, and the doors and loads that they move.</summary>
    private static double Play(Level course, Station station, Buttons buttons, HashSet<Move> moves)
    {
        using Host plain = Copy(course, false), mirrored = Copy(course, true);
        Character hero = plain.AddCharacter("hero", station.Position), image = mirrored.AddCharacter("hero", Mirror(station.Position));
        hero.Face(station.Facing);
        image.Face(Mirror(station.Facing));
        mirrored.MoveStarted += (_, it) => moves.Add(it.Move);
        // Askew, since a tie between left and right is broken the same way in both.
        var way = Quat.FromAxisAngle(Vec3.UnitY, 0.03) * station.Facing;
        if (buttons == Buttons.Use && NearestThing(plain, station.Position) is { } thing)
        {
            way = ((thing - station.Position) with { Y = 0 }).Normalized() / 2;
        }
        var apart = 0.0;
        for (var step = 0; step < 240; step++)
        {
            var input = new CharacterInput(hero, way, step % 30 < 20 ? buttons & ~(Buttons.Jump | Buttons.Use | Buttons.Crouch) : buttons);
            plain.Step(Tick, input);
            mirrored.Step(Tick, Mirror(input));
            apart = Math.Max(apart, Vec3.Distance(hero.State.Position, Mirror(image.State).Position));
            foreach (var motion in mirrored.Read().Motions)
            {
                var body = plain.GetBody(motion.Body);
                apart = Math.Max(apart, Vec3.Distance(body.Pose.ToWorld(Vec3.One), Mirror(motion, body.Role).Pose.ToWorld(Vec3.One)));
            }
        }
        return apart;
    }

    /// <summary>The course's load and seat stand to one side of the way on from their stations.</summary>
    private static Vec3? NearestThing(Host host, Vec3 from) => host.GetBodyKeys()
        .Select(host.GetBody)
        .Where(it => it.Role is Role.Load or Role.Seat && Vec3.Distance(it.Pose.Position, from) < 3)
        .Select(it => (Vec3?)it.Pose.Position)
        .FirstOrDefault();

    private static Host Copy(Level course, bool isMirrored)
    {
        using var source = new Host(course);
        var host = new Host();
        foreach (var key in source.GetBodyKeys())
        {
            var body = source.GetBody(key);
            using var shape = source.GetShape(key);
            using var image = Mirror(shape, body.Role);
            host.AddBody(key, isMirrored ? image : shape, isMirrored ? Mirror(body) : body);
        }
        return host;
    }
}
