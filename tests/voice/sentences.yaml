# Each text, with a bar where one spoken piece ends and the next begins.
cuts:
  - Há 3 clientes. | O total é R$ 1.234,56. | Quer mais? | Sim!
  - O Dr. Lima e a Sra. Reis moram na Av. Brasil.
  - A Alfa Ltda. ME lidera. | Depois vem a Beta S.A. | Ela tem 2.
  - J. P. Souza é da classe A. | O outro não.
  - Foram 2.500. | 30 estão atrasados.
  - Pergunte “qual o total?” | Eu respondo.
  - Espere... ainda não.
  - "Número de reservas por mês de reserva: | janeiro (2), fevereiro (1) e março (3). | Nas reservas com canal site, a distância média é de 1.070 km, no total."
  - Sim, o valor total das reservas pagas no último mês | é R$ 1.234.567,89.
  - "A reserva de maior valor é a R-119 | (valor: R$ 28.000,00; data: 30/05/2023)."
  - Entre os clientes, há 3 cidades.

# Markdown, and the pieces that are left of it.
markdown:
  "# Resumo\n\nO **total** é _alto_: veja [o guia](http://guia.test/a) e `valor_total`.": [Resumo, "O total é alto: veja o guia e valor_total."]
  "Opções:\n- Ana\n- Bruno": ["Opções:", Ana, Bruno]
  "1. Separe.\n2. Envie.": ["1: Separe.", "2: Envie."]
  "42.": ["42"]
  "5*3*2": [5 × 3 × 2]
  "Há 2.\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n```sql\nSELECT 1\n```": [Há 2., A tabela está no texto.]
  "<b>Oi</b><br/>\\[Ana]": ["Oi [Ana]"]
  "    Recuado.": [Recuado.]
  "": []
