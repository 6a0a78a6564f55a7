@echo off
rem For a double click on Windows: sets up, then opens the booth. Safe to run again.
rem Arguments go to "catch21 booth".
setlocal
cd /d "%~dp0"

if exist .venv\Scripts\pip.exe goto install
rem The MIDI library has ready-made wheels for 3.11 and 3.12 only, so those come first.
call :try py -3.12
call :try py -3.11
call :try py -3
call :try python
if exist .venv\Scripts\pip.exe goto install
echo Catch 21 needs Python 3.11 or later. Install it with this command, then try again:
echo     winget install Python.Python.3.12
goto failed

:install
copy /b /y pyproject.toml+constraints.txt .venv\wanted >nul
fc /b .venv\wanted .venv\installed >nul 2>nul
if not errorlevel 1 if exist .venv\installed goto run
echo Installing Catch 21 and its Python libraries into .venv
.venv\Scripts\python.exe -m pip install --quiet --disable-pip-version-check -c constraints.txt -e .
if errorlevel 1 goto failed
copy /y .venv\wanted .venv\installed >nul

:run
.venv\Scripts\python.exe -P -m catch21_ui booth %*
if errorlevel 1 goto failed
exit /b 0

:try
if exist .venv\Scripts\pip.exe exit /b
%* -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>nul
if not errorlevel 1 %* -m venv .venv
exit /b

:failed
pause
exit /b 1
