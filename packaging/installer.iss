; Inno Setup 6. After build.py: iscc packaging\installer.iss
; It installs for the current user, so it needs no administrator, and uninstalling leaves the user's data alone.

#define Bundle "..\dist\ReproDesk"
#define Version GetStringFileInfo(Bundle + "\reprodesk.exe", "ProductVersion")

[Setup]
AppId=ReproDesk
AppName=ReproDesk
AppVersion={#Version}
PrivilegesRequired=lowest
DefaultDirName={autopf}\ReproDesk
DisableProgramGroupPage=yes
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
UninstallDisplayIcon={app}\reprodesk-window.exe
OutputDir=..\dist
OutputBaseFilename=ReproDesk-{#Version}-setup
SolidCompression=yes

[Languages]
Name: "en"; MessagesFile: "compiler:Default.isl"
Name: "es"; MessagesFile: "compiler:Languages\Spanish.isl"

[InstallDelete]
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "{#Bundle}\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\ReproDesk"; Filename: "{app}\reprodesk-window.exe"

[Run]
Filename: "{app}\reprodesk-window.exe"; Description: "{cm:LaunchProgram,ReproDesk}"; Flags: nowait postinstall skipifsilent
