using System;

namespace Traceur;

/// <summary>The library has turned a call down, and says why. But for a <see cref="StepFaultException"/>, nothing has changed.</summary>
public class TraceurException : Exception
{
    internal TraceurException(Status status, string message) : base(message) => Status = status;

    /// <summary>The library's code.</summary>
    public Status Status { get; }

    internal static TraceurException Of(Status status, string message) => status switch
    {
        Status.OutOfRange or Status.Invalid => new InvalidValueException(status, message),
        Status.UnknownName => new UnknownNameException(status, message),
        Status.NotFound => new UnknownKeyException(status, message),
        Status.Duplicate => new DuplicateKeyException(status, message),
        Status.Full or Status.TooSmall => new CapacityException(status, message),
        Status.BadFile or Status.BadSave => new BadDataException(status, message),
        Status.NotReady => new NotReadyException(status, message),
        Status.Fault => new StepFaultException(status, message),
        _ => new TraceurException(status, message),
    };
}

/// <summary>A number is NaN, infinite or outside its range, or the values do not make sense together.</summary>
public sealed class InvalidValueException : TraceurException
{
    internal InvalidValueException(Status status, string message) : base(status, message) { }
}

/// <summary>No dial, move, button or meter has that name.</summary>
public sealed class UnknownNameException : TraceurException
{
    internal UnknownNameException(Status status, string message) : base(status, message) { }
}

/// <summary>The host has no body or character with that key.</summary>
public sealed class UnknownKeyException : TraceurException
{
    internal UnknownKeyException(Status status, string message) : base(status, message) { }
}

/// <summary>The key, or a move's number, is taken.</summary>
public sealed class DuplicateKeyException : TraceurException
{
    internal DuplicateKeyException(Status status, string message) : base(status, message) { }
}

/// <summary>There is no room for one more modifier, layer, meter or move, or a span is too short.</summary>
public sealed class CapacityException : TraceurException
{
    internal CapacityException(Status status, string message) : base(status, message) { }
}

/// <summary>A level, a tuning file or a save cannot be read.</summary>
public sealed class BadDataException : TraceurException
{
    internal BadDataException(Status status, string message) : base(status, message) { }
}

/// <summary>What is asked for has not been set up, or has had no step yet.</summary>
public sealed class NotReadyException : TraceurException
{
    internal NotReadyException(Status status, string message) : base(status, message) { }
}

/// <summary>A step was made, but left a character as it was. All the others have moved, and their events have been raised.</summary>
public sealed class StepFaultException : TraceurException
{
    internal StepFaultException(Status status, string message) : base(status, message) { }
}
