<!-- Made for this test. It unlocks the made-up token in verify.groovy. -->
<settingsSecurity><master>{SymtAUH183cHWO1eriCXaGZCEd2oxlzuhd76g3/iJps=}</master></settingsSecurity>
