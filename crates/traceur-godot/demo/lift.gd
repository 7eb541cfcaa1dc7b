extends AnimatableBody3D
## Goes up and down, and waits a while at each end.

@export var rise: float = 3.0


func _ready() -> void:
	var trip: Tween = create_tween().set_loops().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	for height: float in [position.y + rise, position.y]:
		trip.tween_property(self, ^"position:y", height, 2.5).set_delay(2.0)
