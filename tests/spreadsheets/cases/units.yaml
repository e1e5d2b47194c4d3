a scale in each header:
  file: |
    UF;Produção (em mil t);Receita (R$ milhões);Óbitos por mil;Peso (1.000 kg);Até 5 mil
    PR;1,1;2,5;3,2;4;7
    SC;20;0,25;4,1;5;9
  rows:
    - [uf, producao_em_t, receita, obitos_por_mil, peso_kg, ate_5_mil]
    - [PR, 1100, 2500000, 3.2, 4000, 7]
    - [SC, 20000, 250000, 4.1, 5000, 9]
  says: ['Multiplied by 1,000, as "Produção (em mil t)" says: producao_em_t']

a scale in the title spares rates, years and codes:
  file: |
    Exportações (em US$ mil)
    Código;País;Ano;Valor;Participação (%);Quantidade
    1;Chile;2023;1,5;60;3
    2;Peru;2024;1;40;8
  rows: [[codigo, pais, ano, valor_usd, participacao_pct, quantidade], [1, Chile, 2023, 1500, 60, 3], [2, Peru, 2024, 1000, 40, 8]]

a scale in a note reaches the view of periods:
  file: |
    País;2023;2024
    Chile;1,5;2
    Peru;3;4
    Nota: valores em milhões de euros
  tables:
    t: [[pais, ano_2023_eur, ano_2024_eur], [Chile, 1500000, 2000000], [Peru, 3000000, 4000000]]
    t_serie: [[pais, ano, valor_eur], [Chile, 2023, 1500000], [Chile, 2024, 2000000], [Peru, 2023, 3000000], [Peru, 2024, 4000000]]

a title's scale that may not hold for a column:
  file: &staff |
    Valores em R$ mil
    Loja;Receita;Vendedores
    Centro;120,5;4
    Praia;80;7
  refused: ['"4" (vendedores, line 3)', --scale vendedores=1000, --scale vendedores=1]

a scale settled by the option:
  file: *staff
  options: --scale vendedores=1
  rows: [[loja, receita, vendedores], [Centro, 120500, 4], [Praia, 80000, 7]]

a scale in the cells:
  file: "Obra;Custo\nPonte;R$ 1,2 mi\nPraça;R$ 350 mil\nMuro;R$ 900,00\n"
  rows: [[obra, custo], [Ponte, 1200000], [Praça, 350000], [Muro, 900]]

currencies in one column:
  file: "n;Valor;Frete\n1;R$ 10,00;R$ 1,00\n2;US$ 4,00;US$ 2,00\n3;7,50 €;\n"
  rows: [[n, valor, moeda, frete], [1, 10, BRL, 1], [2, 4, USD, 2], [3, 7.5, EUR, null]]

a column of currencies gets their codes:
  file: "n;Moeda;Valor;€ pago\n1;R$;10;1\n2;Dólar;4;2\n"
  rows: [[n, moeda, valor, pago_eur], [1, BRL, 10, 1], [2, USD, 4, 2]]

an amount with no sign among dollars:
  file: &bare "n;Valor\n1;US$ 4,00\n2;9,00\n"
  refused: ['"9,00" (valor, line 3)', --currency BRL]

a currency settled by the option:
  file: *bare
  options: --currency brl
  rows: [[n, valor, moeda], [1, 4, USD], [2, 9, BRL]]

durations are hours, and times of day are not:
  file: |
    Nome;Entrada;Horas extras;Banco;Espera (mm:ss)
    Ana;08:30;01:30;-02:15;04:30
    Bia;09:00;2h45;40:00;00:36
  rows: [[nome, entrada, horas_extras, banco_horas, espera_horas], [Ana, "08:30", 1.5, -2.25, 0.075], [Bia, "09:00", 2.75, 40, 0.01]]

minutes and seconds, by the option:
  file: "Faixa;Duração\nAbertura;04:30\n"
  options: --durations mm:ss
  rows: [[faixa, duracao_horas], [Abertura, 0.075]]
