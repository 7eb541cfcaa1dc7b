namespace Traceur;

public readonly unsafe partial record struct Character
{
    /// <summary>Gives it a camera, or changes the one that it has, or with null takes it away. A new one looks the way that it faces.</summary>
    public void SetCamera(CameraSettings? camera)
    {
        var given = camera.GetValueOrDefault().Sized();
        Native.traceur_camera_set(Handle, Key.Value, camera.HasValue ? &given : null).Check();
    }

    /// <summary>Turns its camera to the right and then up, in degrees, short of straight up or down.</summary>
    public void TurnCamera(double right, double up) => Native.traceur_camera_turn(Handle, Key.Value, right, up).Check();

    /// <summary>Has its camera look along a direction.</summary>
    public void AimCamera(Vec3 direction) => Native.traceur_camera_look(Handle, Key.Value, direction).Check();

    /// <summary>Its camera's view, from 0 to 1 of the way through the last step.</summary>
    public CameraView GetView(double alpha = 1)
    {
        var view = default(CameraView).Sized();
        Native.traceur_camera_view(Handle, Key.Value, alpha, &view).Check();
        return view;
    }
}
