; Inno Setup 6.3 or later. After build.py: iscc packaging\installer.iss
; It installs for all users, under Program Files, since AppLocker's default rules run nothing from a user's profile.
; Somebody who is no administrator can choose to install it for herself. Uninstalling leaves all data alone.

#define Bundle "..\dist\ReproDesk"
#define Version GetStringFileInfo(Bundle + "\reprodesk.exe", "ProductVersion")

[Setup]
AppId=ReproDesk
AppName=ReproDesk
AppVersion={#Version}
ChangesAssociations=yes
PrivilegesRequired=admin
PrivilegesRequiredOverridesAllowed=dialog
; Windows 10, version 1809, is the oldest that Qt 6 supports.
MinVersion=10.0.17763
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

[Registry]
Root: HKA; Subkey: "Software\Classes\.reprodesk"; ValueType: string; ValueData: "ReproDesk.Workspace"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\ReproDesk.Workspace"; ValueType: string; ValueData: "ReproDesk"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\ReproDesk.Workspace\shell\open\command"; ValueType: string; ValueData: """{app}\reprodesk-window.exe"" ""%1"""

[Run]
Filename: "{app}\reprodesk-window.exe"; Description: "{cm:LaunchProgram,ReproDesk}"; Flags: nowait postinstall skipifsilent
