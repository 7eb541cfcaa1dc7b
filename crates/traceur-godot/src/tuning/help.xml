<?xml version="1.0" encoding="UTF-8"?>
<class name="TraceurTuning" inherits="Resource">
	<brief_description>How a [TraceurCharacter] moves.</brief_description>
	<description>One serves any number of characters, and changes take effect on the next tick. A value out of range is logged as an error and changes nothing.</description>
	<methods>
		<method name="apply_toml">
			<return type="int" enum="Error"/>
			<param index="0" name="text" type="String"/>
			<description>Sets the dials that the text of a Traceur tuning file names. After an error nothing has changed.</description>
		</method>
	</methods>
	<members/>
</class>
