# Needs PowerShell 7.3, which passes an empty argument on.
Register-ArgumentCompleter -Native -CommandName cairn -ScriptBlock {
    param($current, $command, $cursor)
    $before = @($command.CommandElements | Select-Object -Skip 1 |
        Where-Object { $_.Extent.EndOffset -lt $cursor } | ForEach-Object { $_.Extent.Text })
    & cairn __complete @before "$current" 2>$null | ForEach-Object {
        $value, $help = $_ -split "`t", 2
        $escaped = [System.Management.Automation.Language.CodeGeneration]::EscapeSingleQuotedStringContent($value)
        $text = if ($value -match '^[\w./:=-]+$') { $value } else { "'$escaped'" }
        $tip = if ($help) { $help } else { $value }
        [System.Management.Automation.CompletionResult]::new($text, $value, 'ParameterValue', $tip)
    }
}
