using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;

namespace Traceur.Tests;

/// <summary>Plays what <c>traceur-determinism --tape</c> prints, and compares each scene's hash with Rust's.</summary>
internal sealed class Tape : IDisposable
{
    private readonly Host _host = new();
    private readonly SortedDictionary<ulong, Character> _characters = [];
    private readonly List<CharacterInput> _inputs = [];
    private ulong _hash;

    internal static bool Play(string path)
    {
        var scenes = File.ReadAllText(path).Split("scene ", StringSplitOptions.RemoveEmptyEntries);
        var isSame = scenes.Length > 0;
        foreach (var scene in scenes)
        {
            using var tape = new Tape();
            var lines = scene.Split('\n', StringSplitOptions.RemoveEmptyEntries).Select(it => it.Trim().Split(' ')).ToArray();
            foreach (var words in lines.Skip(1))
            {
                tape.Call(words[0], words.Skip(1).Select(it => BitConverter.Int64BitsToDouble((long)Hex(it))).ToArray());
            }
            var isRusts = tape._hash == Hex(lines[0][1]);
            Console.WriteLine($"{lines[0][0]} {tape._hash:x16} {(isRusts ? "as in Rust" : $"DIFFERS from {lines[0][1]}")}");
            isSame &= isRusts;
        }
        return isSame;
    }

    public void Dispose() => _host.Dispose();

    private static ulong Hex(string word) => ulong.Parse(word, NumberStyles.HexNumber, CultureInfo.InvariantCulture);

    private void Call(string word, double[] n)
    {
        Vec3 Vector(int at) => new(n[at], n[at + 1], n[at + 2]);
        RigidPose Pose(int at) => new(Vector(at), new(n[at + 3], n[at + 4], n[at + 5], n[at + 6]));
        var key = (ulong)n[0];
        switch (word)
        {
            case "gravity":
                _host.SetGravity(Vector(0));
                break;
            case "rope":
                _host.AddRope(key, Vector(1), n[4]);
                break;
            case "character":
                using (var tuning = new Tuning { ["body.shape"] = n[1], ["body.length"] = n[2] })
                {
                    if (_characters.Remove(key))
                    {
                        _host.RemoveCharacter(key);
                    }
                    _characters[key] = _host.AddCharacter(key, Vector(3), tuning);
                    _characters[key].Launch(Vector(6));
                }
                break;
            case "input":
                _inputs.Add(new(key, Vector(1), (Buttons)(ulong)n[4]));
                break;
            case "move":
                _host.MoveBody(key, Pose(1));
                break;
            case "step":
                _host.Step(n[0], _inputs.ToArray());
                _inputs.Clear();
                _hash = _characters.Values.Aggregate(_hash, (hash, it) => unchecked(((hash << 5) | (hash >> 59)) * 31) ^ it.Digest);
                break;
            default:
                using (var shape = word switch
                {
                    "box" => Shape.Box(Vector(10)),
                    "cylinder" => Shape.Cylinder(n[10], n[11]),
                    "capsule" => Shape.Capsule(n[10], n[11]),
                    "heightfield" => Shape.Heightfield(n.AsSpan(12), (int)n[10], n[11], n[11]),
                    _ => throw new InvalidDataException($"a tape has no call `{word}`"),
                })
                {
                    _host.AddBody(key, shape, Body.At(Pose(3), (Role)(uint)n[1]) with { Grips = n[2] != 0 });
                }
                break;
        }
    }
}
