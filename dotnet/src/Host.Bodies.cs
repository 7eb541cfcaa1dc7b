using System;

namespace Traceur;

public sealed unsafe partial class Host
{
    /// <summary>Adds a body under a key that no other body has. The shape may be disposed of afterward.</summary>
    public void AddBody(Key key, Shape shape, Body body)
    {
        body = body.Sized();
        Native.traceur_body_add(Handle, key.Value, Native.NotNull(shape, nameof(shape)).Handle, &body).Check();
    }

    /// <summary>Adds a rope that hangs from a point under the present gravity, and holds so many characters.</summary>
    public void AddRope(Key key, Vec3 anchor, double length, uint capacity = 1) =>
        Native.traceur_body_add_rope(Handle, key.Value, anchor, length, capacity).Check();

    /// <summary>Adds a bar between two points, which holds so many characters.</summary>
    public void AddBar(Key key, Vec3 from, Vec3 to, uint capacity = 1) =>
        Native.traceur_body_add_bar(Handle, key.Value, from, to, capacity).Check();

    /// <summary>Removes a body.</summary>
    public void RemoveBody(Key key) => Native.traceur_body_remove(Handle, key.Value).Check();

    /// <summary>Moves a body during the coming step, in which it carries its riders and pushes what is in its way.</summary>
    public void MoveBody(Key key, RigidPose pose) => Native.traceur_body_move(Handle, key.Value, pose).Check();

    /// <summary>Puts a body somewhere else at once. It carries and pushes nothing.</summary>
    public void TeleportBody(Key key, RigidPose pose) => Native.traceur_body_teleport(Handle, key.Value, pose).Check();

    /// <summary>All about a body but its shape.</summary>
    /// <exception cref="UnknownKeyException">There is none.</exception>
    public Body GetBody(Key key) => TryGetBody(key, out var body) ? body : throw Native.Failure(Status.NotFound);

    /// <summary>Finds the body with this key.</summary>
    public bool TryGetBody(Key key, out Body body)
    {
        var found = default(Body).Sized();
        var isFound = IsFound(Native.traceur_body_get(Handle, key.Value, &found));
        body = found;
        return isFound;
    }

    /// <summary>Changes all about a body but its shape, its pose and its modifiers.</summary>
    public void SetBody(Key key, Body body)
    {
        body = body.Sized();
        Native.traceur_body_set(Handle, key.Value, &body).Check();
    }

    /// <summary>Sets what a body does to whoever stands on it, holds it or is inside it. A modifier's time is how long it outlasts that.</summary>
    public void SetBodyModifiers(Key key, ReadOnlySpan<Modifier> modifiers)
    {
        using var scratch = new Scratch();
        Native.traceur_body_set_modifiers(Handle, key.Value, scratch.Modifiers(modifiers), (nuint)modifiers.Length).Check();
    }

    /// <summary>A body's shape, for the caller to dispose of.</summary>
    public Shape GetShape(Key key)
    {
        IntPtr shape;
        Native.traceur_body_shape(Handle, key.Value, &shape).Check();
        return new(shape);
    }

    /// <summary>Gives a body another shape.</summary>
    public void SetShape(Key key, Shape shape) =>
        Native.traceur_body_set_shape(Handle, key.Value, Native.NotNull(shape, nameof(shape)).Handle).Check();

    /// <summary>The keys of the bodies that are in play.</summary>
    public Key[] GetBodyKeys() => Native.List<Key>((keys, room, count) => Native.traceur_host_bodies(Handle, (ulong*)keys, room, count));

    /// <summary>Sets gravity to the same acceleration everywhere, in metres a second squared.</summary>
    public void SetGravity(Vec3 acceleration) => Native.traceur_host_set_gravity(Handle, acceleration).Check();

    /// <summary>Sets gravity toward a point, as on a planet. A negative strength pushes away.</summary>
    public void SetGravityToward(Vec3 point, double strength) => Native.traceur_host_set_gravity_toward(Handle, point, strength).Check();

    /// <summary>Names all the regions that are not loaded yet. A character who is about to enter one waits.</summary>
    public void SetUnloaded(ReadOnlySpan<Aabb> regions)
    {
        fixed (Aabb* first = regions.Open())
        {
            Native.traceur_host_set_unloaded(Handle, first, (nuint)regions.Length).Check();
        }
    }

    /// <summary>Takes an offset off every position. Every move goes on. A host that was made from a level cannot do this.</summary>
    public void ShiftOrigin(Vec3 by) => Native.traceur_host_shift_origin(Handle, by).Check();
}
