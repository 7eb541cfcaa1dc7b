extends TraceurScriptMove
## Drops straight down, and bounces by how far that was.

var on_tick: Callable
var interruptions: Array[StringName] = []


func _init() -> void:
	move_name = "pound"
	buttons = ["pound"]
	memory = {"fallen": 0.0, "from": Vector3.ZERO, "ticks": 0}


func _try_start(motor: TraceurMotor) -> void:
	if motor.is_pressed(&"pound") and motor.begin():
		motor.set_memory("from", motor.get_position())


func _tick(motor: TraceurMotor) -> void:
	if on_tick:
		on_tick.call(motor)
	var fallen: float = motor.get_memory("fallen") + 10.0 * motor.get_delta()
	motor.set_memory("fallen", fallen)
	motor.set_memory("ticks", motor.get_memory("ticks") + 1)
	motor.set_velocity(Vector3.DOWN * 10.0)
	if motor.travel(motor.get_velocity() * motor.get_delta()):
		var from: Vector3 = motor.get_memory("from")
		var count: int = motor.get_memory("ticks")
		motor.send_signal(count, from.y)
		motor.end()
		motor.launch(Vector3.UP * fallen)
		motor.cool_down(5.0)


func _interrupted(_motor: TraceurMotor, why: StringName) -> void:
	interruptions.append(why)
